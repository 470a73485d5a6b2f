export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Capitalises the first letter, unless `text` starts with a cell name such as `r1c2`. */
export function capitalise(text: string): string {
  return /^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatSentence(text: string): string {
  return capitalise(text) + (/[.!?]$/.test(text) ? "" : ".");
}

export function formatCount(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Formats `seconds` as `4:07` or `1:04:07`. */
export function formatDuration(seconds: number): string {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padToTwoDigits = (value: number): string => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${padToTwoDigits(minutes)}` : minutes}:${padToTwoDigits(seconds % 60)}`;
}
