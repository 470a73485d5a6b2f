<!-- Introductory tips, shown only with a hover-capable pointer and a tall viewport. -->
<script lang="ts">
  import { appState } from "../state/app-state.svelte";
</script>

<div class="muted">
  <p>Select a cell, then click one of its candidates to place it.</p>
  <p><kbd>Shift</kbd> and a digit, or a right click, toggles a candidate.</p>
  <p>Paste or drop a puzzle anywhere to open it.</p>
  <button class="borderless" onclick={() => (appState.openDialog = "keys")}>
    All keys <kbd>?</kbd>
  </button>
</div>

<style>
  div {
    display: none;
    gap: 0.4rem;
    justify-items: start;
    margin-top: auto;
    padding: 0 1rem;
    font-size: 0.8rem;
  }
  button {
    min-height: 1.75rem;
    margin-left: -0.5rem;
    padding: 0 0.45rem;
    font-size: inherit;
  }
  kbd {
    padding: 0.05rem 0.35rem;
    border: 1px solid var(--border);
    border-radius: 0.3rem;
    background: var(--card-background);
    font: inherit;
  }
  @media (hover: hover) and (min-height: 44rem) {
    div {
      display: grid;
    }
  }
</style>
