<script lang="ts">
  import type { PuzzleAnalysis } from "../state/puzzle-analysis.svelte";
  import { appState } from "../state/app-state.svelte";
  import type { Game } from "../state/game.svelte";
  import { formatCount } from "../formatting";
  import CheckFindings from "./CheckFindings.svelte";

  const { game, analysis }: { game: Game; analysis: PuzzleAnalysis } = $props();
  const givenCount = $derived(game.layout.cells.filter((cell) => game.getDigit(cell)).length);
  const isProper = $derived(analysis.checkSummary?.status === "unique");
</script>

<section class="card stack" aria-label="The puzzle so far">
  <div class="stack" role="status">
    {#if givenCount === 0 || !analysis.checkSummary}
      <h3>Type in a puzzle</h3>
      <p class="muted">Each digit moves on to the next cell. Space or 0 leaves a blank.</p>
    {:else}
      <CheckFindings checkSummary={analysis.checkSummary} />
    {/if}
  </div>
  <div class="row">
    <span class="grow muted">{formatCount(givenCount, "given")}</span>
    <button
      class={{ primary: isProper }}
      disabled={givenCount === 0}
      onclick={() => appState.playDraft(game)}
    >
      {isProper ? "Play" : "Play anyway"}
    </button>
  </div>
</section>

<style>
  section {
    padding: 1rem;
    overflow: auto;
  }
  div {
    flex: none;
  }
</style>
