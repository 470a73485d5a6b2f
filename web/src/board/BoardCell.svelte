<!-- One cell. Each state is distinguishable by shape as well as by colour. -->
<script lang="ts">
  import type { CellEvent, CellColours } from "../engine/wasm/types";
  import { PALETTE } from "../state/input-state.svelte";
  import { createRange } from "../range";

  interface Props {
    index: number;
    size: number;
    cellEvent?: CellEvent;
    colours?: CellColours;
    highlightedDigit?: number;
    isCursor: boolean;
    isSelected: boolean;
    isPeer: boolean;
    hasConflict: boolean;
    hasMistake: boolean;
  }
  const {
    index,
    size,
    cellEvent,
    colours,
    highlightedDigit,
    isCursor,
    isSelected,
    isPeer,
    hasConflict,
    hasMistake,
  }: Props = $props();
  const placed = $derived(cellEvent?.event === "placed" ? cellEvent : undefined);
  const candidates = $derived(cellEvent?.event === "candidates" ? cellEvent.digits : []);

  const candidateColours = $derived(new Map(colours?.candidates));

  const getPaletteEntry = (colour?: number): (typeof PALETTE)[number] | undefined =>
    PALETTE[colour ?? -1];
  const getCssColour = (colour?: number): string | undefined =>
    getPaletteEntry(colour) && `var(--colour-${colour})`;

  const label = $derived.by(() => {
    const candidateLabels = candidates.map((digit) =>
      `${digit} ${getPaletteEntry(candidateColours.get(digit))?.name ?? ""}`.trim(),
    );
    const blankLabel = candidateLabels.length ? `candidates ${candidateLabels.join(" ")}` : "empty";
    const contentLabel = placed
      ? `${placed.given ? "given" : "placed"} ${placed.digit}`
      : blankLabel;
    const stateLabels = [
      hasConflict && "conflict",
      hasMistake && "mistake",
      getPaletteEntry(colours?.cell)?.name,
    ];
    return [cellEvent?.cell, contentLabel, ...stateLabels].filter(Boolean).join(", ");
  });
</script>

<div
  role="gridcell"
  aria-label={label}
  aria-selected={isSelected}
  tabindex={isCursor ? 0 : -1}
  data-index={index}
  data-symbol={getPaletteEntry(colours?.cell)?.symbol}
  class={{ peer: isPeer, conflict: hasConflict, mistake: hasMistake, candidates: !placed }}
  style:background-color={getCssColour(colours?.cell)}
>
  {#if placed}
    <span
      class={[
        "digit",
        { given: placed.given, highlighted: placed.digit === highlightedDigit && !hasConflict },
      ]}
    >
      {placed.digit}
    </span>
  {:else}
    {#each createRange(size, 1) as digit (digit)}
      {const isPresent = $derived(candidates.includes(digit))}
      {const colour = $derived(isPresent ? candidateColours.get(digit) : undefined)}
      <span
        data-digit={digit}
        data-symbol={getPaletteEntry(colour)?.symbol}
        class={{ present: isPresent, highlighted: isPresent && digit === highlightedDigit }}
        style:background-color={getCssColour(colour)}
      >
        {isPresent ? `${digit} ` : ""}
      </span>
    {/each}
  {/if}
</div>

<style>
  div,
  span {
    position: relative;
    display: grid;
    place-items: center;
    line-height: 0;
  }
  div:focus-visible {
    outline: 2px dotted var(--text-muted);
    outline-offset: -4px;
  }
  .digit {
    width: 76%;
    height: 76%;
    border-radius: 50%;
    color: var(--accent);
    font-size: var(--digit-size);
    font-weight: 380;
  }
  .given {
    color: var(--text);
    font-weight: 620;
  }
  .candidates {
    grid-template: repeat(var(--rows), minmax(0, 1fr)) / repeat(var(--columns), minmax(0, 1fr));
    padding: 5%;
    color: var(--text-muted);
    font-size: var(--candidate-size);
  }
  .candidates span {
    width: var(--candidate);
    height: var(--candidate);
    border-radius: 50%;
  }
  [data-symbol]::before {
    content: attr(data-symbol);
    position: absolute;
    top: 0.75em;
    right: 0.25em;
    color: var(--text-muted);
    font-size: calc(var(--cell) * 0.11);
  }
  span[data-symbol] {
    color: var(--text);
  }
  span[data-symbol]::before {
    top: 0.2em;
    right: -0.3em;
  }
  .conflict .digit {
    color: var(--error);
    text-decoration: underline 0.07em;
    text-underline-offset: 0.12em;
  }
  .mistake::after {
    content: "";
    position: absolute;
    inset: 14%;
    background: linear-gradient(135deg, transparent 48%, var(--error) 0 52%, transparent 0);
    pointer-events: none;
  }

  @media screen {
    .peer {
      background: var(--peer);
    }
    .conflict,
    .mistake {
      background: var(--error-background);
    }
    div[aria-selected="true"] {
      outline: max(2px, var(--cell) * 0.04) solid var(--accent);
      outline-offset: calc(-1 * max(2px, var(--cell) * 0.04));
      background: var(--accent-background);
    }
    .highlighted {
      outline: 1px solid transparent;
      background: var(--highlight);
    }
    .candidates .highlighted {
      color: var(--text);
      font-weight: 680;
    }
  }
  @media print {
    :global(.givens-only) div,
    :global(.givens-only) span:not(.given) {
      visibility: hidden;
    }
    .given {
      visibility: visible;
    }
  }
  @media (hover: hover) {
    [aria-selected="true"] .present:hover {
      background: var(--accent);
      color: var(--on-accent);
    }
  }
</style>
