<!-- The view of one game. It is remounted for each game. -->
<script lang="ts">
  import { untrack } from "svelte";
  import type { Attachment } from "svelte/attachments";
  import { on } from "svelte/events";
  import Board from "./board/Board.svelte";
  import GameHeader from "./controls/GameHeader.svelte";
  import DraftCard from "./controls/DraftCard.svelte";
  import Keypad from "./controls/Keypad.svelte";
  import Tips from "./controls/Tips.svelte";
  import Toolbar from "./controls/Toolbar.svelte";
  import StatusAlerts from "./controls/StatusAlerts.svelte";
  import HelpPanel from "./help/HelpPanel.svelte";
  import { PuzzleAnalysis } from "./state/puzzle-analysis.svelte";
  import type { Game } from "./state/game.svelte";
  import { InputState } from "./state/input-state.svelte";
  import { handleKeydown } from "./state/keyboard";
  import { HintState } from "./state/hint-state.svelte";

  const props: { game: Game } = $props();
  const game = untrack(() => props.game);
  const inputState = new InputState(game);
  const hintState = new HintState(game);
  const analysis = new PuzzleAnalysis(game);
  if (game.isDraft) inputState.selectCell(0);

  $effect(() => {
    void game.revision;
    untrack(() => hintState.invalidateResults());
  });

  // Clear the selection, which would obscure the hint's overlay.
  $effect(() => {
    if (hintState.tab === "Hint" && hintState.overlaySvg && hintState.scene)
      inputState.selectedCells = [];
  });

  /** Keeps the focus on the board when a control is clicked, so that keyboard input continues. */
  const preventFocusChange: Attachment<HTMLElement> = (element) =>
    on(element, "mousedown", (event) => event.preventDefault());
</script>

<svelte:window onkeydown={(event) => handleKeydown(event, inputState, hintState)} />

<main>
  <GameHeader {game} />
  <Board
    {inputState}
    previewCells={hintState.cellEvents}
    checkOverlaySvg={analysis.checkSummary?.overlaySvg}
    mistakes={analysis.mistakes}
    isReadOnly={hintState.isPreviewing}
    hintOverlaySvg={hintState.overlaySvg}
  />
  <div class="sidebar stack screen-only" inert={game.isPaused}>
    {#if !game.isDraft}
      <StatusAlerts {game} checkSummary={hintState.isActive ? undefined : analysis.checkSummary} />
    {/if}
    {#if !hintState.isPreviewing && (game.isDraft || !game.isSolved)}
      <div
        class={["stack input-controls", { "below-help": hintState.isActive }]}
        {@attach preventFocusChange}
      >
        <Toolbar {inputState} {hintState} />
        <Keypad {inputState} />
      </div>
    {/if}
    {#if game.isDraft}<DraftCard {game} {analysis} />{:else}<HelpPanel {hintState} />{/if}
    {#if !game.isDraft && !game.isSolved && !hintState.isActive && hintState.tab === "Hint"}
      <Tips />
    {/if}
  </div>
</main>

<style>
  main {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
  }
  .sidebar {
    margin-top: var(--gap);
  }
  .input-controls {
    flex: none;
    gap: 0.5rem;
  }
  /* In the single-column layout, a step's description goes directly below the board. */
  .below-help {
    order: 1;
  }

  @media screen and (min-aspect-ratio: 6/5) and (min-width: 40rem) {
    main {
      grid-template-columns: var(--board-size) var(--sidebar-width);
      column-gap: var(--gap);
    }
    .sidebar {
      grid-area: 2 / 2;
      margin: 0;
    }
    .below-help {
      order: 0;
    }
    @media (min-height: 40rem) {
      .sidebar {
        height: max(var(--board-size), 32rem);
      }
    }
  }
</style>
