<!-- The grid lines and the row and column numbers. A narrow viewport shows the numbers only if
     `showCoordinates`. -->
<script lang="ts">
  import type { GridLayout } from "../engine/wasm/types";
  import { createRange } from "../range";

  const { layout, showCoordinates }: { layout: GridLayout; showCoordinates: boolean } = $props();
  const { size, boxHeight, boxWidth } = $derived(layout);

  function buildPathData(rowStep: number, columnStep: number): string {
    const horizontalLines = createRange(size / rowStep - 1, 1).map(
      (index) => `M0 ${index * rowStep}H${size}`,
    );
    const verticalLines = createRange(size / columnStep - 1, 1).map(
      (index) => `M${index * columnStep} 0V${size}`,
    );
    return [...horizontalLines, ...verticalLines].join("");
  }
</script>

<svg viewBox="0 0 {size} {size}" aria-hidden="true">
  <path class="cells" d={buildPathData(1, 1)} />
  <path d={buildPathData(boxHeight, boxWidth)} />
  <rect width={size} height={size} rx={size / 200} />
</svg>
{#each ["rows", "columns"] as axis (axis)}
  <div class={[axis, "screen-only", { visible: showCoordinates }]} aria-hidden="true">
    {#each createRange(size, 1) as number (number)}<span>{number}</span>{/each}
  </div>
{/each}

<style>
  svg {
    position: absolute;
    inset: 0;
    overflow: visible;
    fill: none;
    stroke: var(--box-line);
    stroke-width: 2;
    pointer-events: none;
  }
  path,
  rect {
    vector-effect: non-scaling-stroke;
  }
  path {
    shape-rendering: crispEdges;
  }
  .cells {
    stroke: var(--cell-line);
    stroke-width: 1;
  }
  div {
    position: absolute;
    display: none;
    grid-auto-columns: 1fr;
    grid-auto-rows: 1fr;
    place-items: center;
    color: var(--text-muted);
    font-size: 0.6rem;
    line-height: 1;
    letter-spacing: normal;
  }
  .visible {
    display: grid;
  }
  .rows {
    inset: 0 calc(100% + var(--label-gap, 0.12rem)) 0 auto;
  }
  .columns {
    inset: auto 0 calc(100% + var(--label-gap, 0.12rem));
    grid-auto-flow: column;
  }
  @media (min-aspect-ratio: 6/5) and (min-width: 60rem) {
    div {
      --label-gap: 0.4rem;
      display: grid;
      font-size: 0.65rem;
    }
    .columns {
      inset: calc(100% + var(--label-gap)) 0 auto;
    }
  }
</style>
