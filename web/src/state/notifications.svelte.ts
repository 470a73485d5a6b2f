import { formatSentence } from "../formatting";

const TOAST_DURATION_MS = 6000;

/** Transient messages, rendered in ARIA live regions. */
class Notifications {
  toastText = $state("");
  announcement = $state("");
  #timeoutId: number | undefined;

  showMessage(text: string): void {
    this.toastText = formatSentence(text);
    clearTimeout(this.#timeoutId);
    this.#timeoutId = window.setTimeout(() => (this.toastText = ""), TOAST_DURATION_MS);
  }

  /** Announces `text` to screen readers only, for a change that is otherwise purely visual. */
  announce(text: string): void {
    this.announcement = text;
  }
}

export const notifications = new Notifications();
