<script lang="ts">
  import { downloadText } from "../files";
  import type { FormatExport } from "../engine/wasm/types";
  import { exportPosition } from "../engine/wasm/ninefold_wasm";
  import SegmentedControl from "../components/SegmentedControl.svelte";
  import { appState } from "../state/app-state.svelte";
  import { notifications } from "../state/notifications.svelte";
  import { formatSentence } from "../formatting";

  const SOURCE_OPTIONS = [
    ["getPosition", "The position, with candidates"],
    ["getPuzzle", "The puzzle"],
  ] as const;
  const FILE_EXTENSIONS: Record<string, string> = {
    csv: "csv",
    sheet: "csv",
    json: "json",
    sdk: "sdk",
    ss: "ss",
    opensudoku: "opensudoku",
  };

  let sourceMethod = $state<"getPosition" | "getPuzzle">("getPosition");
  const position = $derived(
    appState.game?.worksheet[appState.game.isDraft ? "getDraftPuzzle" : sourceMethod]() ?? "",
  );
  const link = $derived(appState.createLink(position));
  /** Other programs read candidates as constraints, which partial notes are not. */
  const exportedPosition = $derived(
    appState.game && !appState.game.isDraft && sourceMethod === "getPosition"
      ? appState.game.worksheet.getHintPosition()
      : position,
  );
  const exports: FormatExport[] = $derived(JSON.parse(exportPosition(exportedPosition)));
  let format = $derived(exports.find((entry) => !entry.lossMessage)?.format ?? "json");
  const { text, lossMessage } = $derived(
    exports.find((entry) => entry.format === format) ?? ({} as FormatExport),
  );

  /**
   * Whether to print only the givens. If the format `grid` is lossy for the puzzle, its candidates
   * are clues and must be printed.
   */
  const isGivensOnly = $derived(
    sourceMethod === "getPuzzle" && !exports.find((entry) => entry.format === "grid")?.lossMessage,
  );
  $effect(() => {
    document.body.classList.toggle("givens-only", isGivensOnly);
    return () => document.body.classList.remove("givens-only");
  });

  async function copyToClipboard(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      notifications.showMessage("Copied");
    } catch {
      notifications.showMessage(
        "The browser would not copy it. Select the text and copy it yourself",
      );
    }
  }
</script>

{#if appState.game}
  {#if !appState.game.isDraft}<SegmentedControl
      label="What to share"
      options={SOURCE_OPTIONS}
      bind:value={sourceMethod}
    />{/if}
  <div class="row">
    <textarea class="grow link" readonly rows="1" wrap="off" aria-label="Link" value={link}
    ></textarea>
    <button class="primary" onclick={() => copyToClipboard(link)}>Copy link</button>
  </div>
  <h3>For another program</h3>
  <div class="row">
    <select class="grow" aria-label="Format" bind:value={format}>
      {#each exports as { format } (format)}<option>{format}</option>{/each}
    </select>
    <button disabled={!text} onclick={() => copyToClipboard(text ?? "")}>Copy</button>
    <button
      disabled={!text}
      onclick={() => downloadText(`sudoku.${FILE_EXTENSIONS[format] ?? "txt"}`, `${text}\n`)}
    >
      Save
    </button>
  </div>
  {#if lossMessage}<p class="muted" role="status">{formatSentence(lossMessage)}</p>{/if}
  {#if text}
    <textarea
      readonly
      rows="7"
      wrap={text.includes("\n") ? "off" : "soft"}
      aria-label="Exported text"
      value={text}></textarea>
  {/if}
  <button onclick={() => print()}>Print {isGivensOnly ? "the givens" : "the board"}</button>
{/if}

<style>
  .link {
    padding-block: 0.6rem;
    overflow: hidden;
    resize: none;
  }
</style>
