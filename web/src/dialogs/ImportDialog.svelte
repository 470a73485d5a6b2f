<script lang="ts">
  import BusyIndicator from "../components/BusyIndicator.svelte";
  import { appState } from "../state/app-state.svelte";
  import { formatCount, formatSentence } from "../formatting";

  function handleInput(text: string): void {
    appState.importText = text;
    if (text.trim()) void appState.parseText(text);
    else appState.readResult = undefined;
  }

  function importFile(file: File | undefined): void {
    if (file) void appState.importBlob(file);
  }
</script>

<p class="muted">
  A line of digits, a grid, pencil marks, a link, or a file from another Sudoku program. You can
  also paste or drop these anywhere on the page.
</p>
<!-- svelte-ignore a11y_autofocus (it is in a dialog) -->
<textarea
  autofocus
  rows="6"
  wrap="off"
  spellcheck="false"
  aria-label="Puzzle"
  placeholder="Paste a puzzle here"
  bind:value={() => appState.importText, handleInput}></textarea>
<label class="button">
  Choose a file…
  <input
    class="visually-hidden"
    type="file"
    onchange={({ currentTarget }) => importFile(currentTarget.files?.[0])}
  />
</label>
{#if appState.workerClient.isBusy}<BusyIndicator
    label="Reading…"
    oncancel={() => appState.workerClient.cancelJob()}
  />{/if}
<ol aria-label="Puzzles found" aria-live="polite">
  {#each appState.readResult?.entries ?? [] as entry, index (index)}
    <li class="row">
      {#if "error" in entry}
        <span class="error">Line {entry.line}: {formatSentence(entry.error)}</span>
      {:else}
        <span class="grow">
          {entry.size}×{entry.size}, {formatCount(entry.givenCount, "given")}
          <span class="muted">line {entry.line}</span>
        </span>
        <button
          class={{ primary: index === 0 }}
          onclick={() => appState.openPosition(entry.position)}
        >
          Play
        </button>
      {/if}
    </li>
  {/each}
</ol>
{#if appState.readResult?.isTruncated}<p class="muted">
    Only the first {appState.readResult.entries.length} are listed.
  </p>{/if}

<style>
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  li {
    padding: 0.4rem 0;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
</style>
