<script lang="ts">
  import type { Cell, CellEvent, SvgMarkup } from "../engine/wasm/types";
  import Icon from "../components/Icon.svelte";
  import type { InputState } from "../state/input-state.svelte";
  import { settings } from "../state/settings.svelte";
  import { createRange } from "../range";
  import GridLines from "./GridLines.svelte";
  import { createPointerAttachment } from "./pointer";
  import BoardCell from "./BoardCell.svelte";

  interface Props {
    inputState: InputState;
    /** Displayed instead of the player's position. */
    previewCells?: CellEvent[];
    /** The overlay of a hint or a move. It takes precedence over `checkOverlaySvg`. */
    hintOverlaySvg?: SvgMarkup;
    checkOverlaySvg?: SvgMarkup;
    mistakes: Cell[];
    isReadOnly: boolean;
  }
  const { inputState, previewCells, hintOverlaySvg, checkOverlaySvg, mistakes, isReadOnly }: Props =
    $props();
  const game = $derived(inputState.game);
  const { size, cells } = $derived(game.layout);
  const candidateColumnCount = $derived(Math.ceil(Math.sqrt(size)));
  const selectedCells = $derived(isReadOnly ? [] : inputState.selectedCells);
  const peers: Cell[] = $derived.by(() => {
    const [cell, other] = selectedCells;
    return settings.highlightPeers && cell && !other && !previewCells
      ? JSON.parse(game.worksheet.getPeers(cell))
      : [];
  });

  let gridElement: HTMLElement;
  $effect(() => {
    if (inputState.selectedCells.length === 0) return;
    gridElement
      .querySelector<HTMLElement>(`[data-index="${inputState.cursorIndex}"]`)
      ?.focus({ preventScroll: true });
  });

  // On a phone, the control that requests an overlay can be far below the board.
  $effect(() => {
    if (hintOverlaySvg !== undefined) gridElement.scrollIntoView({ block: "nearest" });
  });
</script>

<div
  class={["board", { large: size > 9, paused: game.isPaused }]}
  style:--size={size}
  style:--columns={candidateColumnCount}
  style:--rows={Math.ceil(size / candidateColumnCount)}
>
  <div
    role="grid"
    aria-label="Sudoku"
    aria-multiselectable="true"
    aria-readonly={isReadOnly}
    class={{ "read-only": isReadOnly }}
    bind:this={gridElement}
    {@attach isReadOnly ? undefined : createPointerAttachment(inputState)}
  >
    {#each createRange(size) as row (row)}
      <div role="row">
        {#each createRange(size, row * size) as index (index)}
          {const cell = $derived(cells[index] ?? "")}
          <BoardCell
            {index}
            {size}
            cellEvent={previewCells?.[index] ?? game.cellEvents[cell]}
            colours={previewCells ? undefined : game.cellColours[cell]}
            highlightedDigit={previewCells ? undefined : inputState.highlightedDigit}
            isCursor={index === inputState.cursorIndex}
            isSelected={selectedCells.includes(cell)}
            isPeer={peers.includes(cell)}
            hasConflict={game.conflicts.includes(cell)}
            hasMistake={mistakes.includes(cell)}
          />
        {/each}
      </div>
    {/each}
  </div>
  <GridLines layout={game.layout} showCoordinates={hintOverlaySvg !== undefined} />
  <div class="overlay" aria-hidden="true">
    <!-- eslint-disable-next-line svelte/no-at-html-tags -- engine-generated SVG, no user text -->
    {@html game.isPaused ? "" : (hintOverlaySvg ?? checkOverlaySvg ?? "")}
  </div>
  {#if game.isPaused}
    <button class="primary" onclick={() => (game.isPaused = false)}>
      <Icon name="play" />Resume
    </button>
  {/if}
</div>

<style>
  .board {
    --cell: calc(var(--board-size) / var(--size));
    --candidate: calc(var(--cell) * 0.9 / var(--columns));
    --digit-size: calc(var(--cell) * 0.56);
    --candidate-size: min(var(--candidate) * 0.92, var(--candidate) * 0.55 + 0.25rem);
    position: relative;
    grid-area: 2 / 1;
    width: var(--board-size);
    height: var(--board-size);
    border-radius: 4px;
    background: var(--card-background);
    box-shadow: var(--shadow);
    print-color-adjust: exact;
  }
  .large {
    --digit-size: calc(var(--cell) * 0.5);
    --candidate-size: calc(var(--candidate) * 0.84);
    letter-spacing: -0.06em;
  }
  [role="grid"] {
    display: grid;
    grid-template-rows: repeat(var(--size), minmax(0, 1fr));
    height: 100%;
    scroll-margin-top: 1rem;
    user-select: none;
    -webkit-user-select: none;
  }
  [role="grid"]:not(.read-only) {
    cursor: pointer;
    touch-action: pinch-zoom;
  }
  [role="row"] {
    display: grid;
    grid-template: minmax(0, 1fr) / repeat(var(--size), minmax(0, 1fr));
  }
  .paused [role="grid"] {
    visibility: hidden;
  }
  button {
    position: absolute;
    top: 50%;
    left: 50%;
    translate: -50% -50%;
  }
  .overlay {
    position: absolute;
    inset: 0;
    letter-spacing: normal;
    pointer-events: none;
  }
  .overlay :global {
    svg {
      display: block;
      width: 100%;
      height: 100%;
      font-family: inherit;
    }
    .nf-strong,
    .nf-weak {
      stroke: light-dark(#7a3fe0, #c19bff);
    }
    .nf-tag {
      fill: var(--text);
    }
    .nf-tag-number {
      fill: var(--card-background);
    }
    .nf-head {
      fill: light-dark(#7a3fe0, #c19bff);
    }
  }
  /* Keep the board visible when the sidebar is taller than the viewport. */
  @media screen and (min-aspect-ratio: 6/5) and (min-width: 40rem) {
    .board {
      position: sticky;
      top: 0.5rem;
    }
  }
  @media print {
    .board {
      box-shadow: none;
    }
    :global(.givens-only) .overlay {
      display: none;
    }
  }
</style>
