<!-- The game's title, rating and timer, above the board. -->
<script lang="ts">
  import IconButton from "../components/IconButton.svelte";
  import type { Game } from "../state/game.svelte";
  import { settings } from "../state/settings.svelte";
  import { formatDuration } from "../formatting";

  const { game }: { game: Game } = $props();

  $effect(() => {
    if (game.isSolved || game.isPaused || game.isDraft) return;
    const intervalId = setInterval(() => document.hidden || game.elapsedSeconds++, 1000);
    return () => clearInterval(intervalId);
  });
</script>

<div class="game-header">
  <h2>{game.title}</h2>
  <span class="grow muted" title="On Sudoku Explainer's scale">
    {#if game.rating}rated {game.rating}{/if}
  </span>
  {#if settings.showTimer && !game.isDraft}
    <div class="screen-only">
      <span role="timer" class="muted">{formatDuration(game.elapsedSeconds)}</span>
      <IconButton
        icon={game.isPaused ? "play" : "pause"}
        label={game.isPaused ? "Go on" : "Pause"}
        isInactive={game.isSolved}
        onclick={() => (game.isPaused = !game.isPaused)}
      />
    </div>
  {/if}
</div>

<style>
  div {
    display: flex;
    align-items: center;
  }
  .game-header {
    gap: 0.6rem;
    height: 2.5rem;
  }
  h2 {
    font-size: 0.95rem;
  }
  [role="timer"] {
    font-variant-numeric: tabular-nums;
  }
</style>
