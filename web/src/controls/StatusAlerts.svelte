<!-- Alerts for a failed save, a solved game, and a puzzle without a unique solution. -->
<script lang="ts">
  import type { CheckSummary } from "../engine/wasm/types";
  import Icon from "../components/Icon.svelte";
  import { appState } from "../state/app-state.svelte";
  import type { Game } from "../state/game.svelte";
  import { settings } from "../state/settings.svelte";
  import { formatDuration } from "../formatting";
  import CheckFindings from "./CheckFindings.svelte";

  const { game, checkSummary }: { game: Game; checkSummary?: CheckSummary } = $props();
</script>

{#if game.hasSaveFailed}
  <p class="card error" role="alert">
    This browser will not store the game. Delete some under Games, or keep a link from Share.
  </p>
{/if}
{#if game.isSolved}
  <div class="card stack solved" role="alert">
    <h3 class="row">
      <Icon name="tick" />Solved{settings.showTimer
        ? ` in ${formatDuration(game.elapsedSeconds)}`
        : ""}
    </h3>
    <div class="row">
      <button class="primary grow" onclick={() => (appState.openDialog = "new")}>
        Another puzzle
      </button>
      <button disabled={!game.undoCount} onclick={() => game.applyAction("undo")}>Undo</button>
    </div>
  </div>
{:else if checkSummary && checkSummary.status !== "unique"}
  <div class="card stack" role="alert">
    <CheckFindings {checkSummary} />
    <button onclick={() => appState.editGivens(game)}>Edit the givens</button>
  </div>
{/if}

<style>
  .card {
    flex: none;
    gap: 0.5rem;
    padding: 1rem;
  }
  .solved {
    gap: 1rem;
    border-color: transparent;
    background: var(--success-background);
  }
  .solved h3 {
    color: var(--success);
    font-size: 1.25rem;
  }
</style>
