<script lang="ts">
  import { PALETTE, type InputState } from "../state/input-state.svelte";
  import { getKeyLabel } from "../state/keyboard";
  import { createRange } from "../range";

  const { inputState }: { inputState: InputState } = $props();
  const game = $derived(inputState.game);
  const size = $derived(game.layout.size);
  const rowCount = $derived(Math.ceil(size / 9));

  /**
   * The candidates of the only selected cell. Above 9x9 they are too small to read on the board.
   */
  const candidates = $derived.by(() => {
    const [cell, other] = inputState.selectedCells;
    return size > 9 && cell && !other ? game.getCandidates(cell) : [];
  });

  function countRemaining(digit: number): number {
    return Math.max(
      0,
      size - game.layout.cells.filter((cell) => game.getDigit(cell) === digit).length,
    );
  }
</script>

{#if inputState.mode === "colour"}
  <div role="group" aria-label="Colours" style:--columns={PALETTE.length}>
    {#each PALETTE as { name, symbol }, colour (name)}
      <button
        class="swatch"
        aria-label={name}
        aria-pressed={inputState.colourIndex === colour}
        style:background-color="var(--colour-{colour})"
        onclick={() => inputState.applyColour(colour, inputState.isColouringCandidates)}
      >
        {symbol}
      </button>
    {/each}
  </div>
  <p class="row">
    <label class="row grow muted">
      <input
        type="checkbox"
        bind:checked={
          () => inputState.isColouringCandidates,
          (isChecked) => (inputState.isColouringCandidates = isChecked)
        }
      />
      Only the {inputState.highlightedDigit
        ? `candidate ${inputState.highlightedDigit}`
        : "highlighted candidate"}
    </label>
    <button class="borderless" onclick={() => game.applyAction("uncolour")}>Clear all</button>
  </p>
{:else}
  <div
    role="group"
    aria-label="Digits"
    class={inputState.mode}
    style:--columns={Math.ceil(size / rowCount)}
  >
    {#each createRange(size, 1) as digit (digit)}
      <button
        class={{
          done: countRemaining(digit) === 0,
          highlighted: inputState.highlightedDigit === digit,
          available: candidates.includes(digit),
        }}
        title={digit > 9 ? `Key: ${getKeyLabel(digit)}` : undefined}
        onclick={({ shiftKey }) => inputState.enterDigit(digit, shiftKey)}
      >
        <span>{digit}</span>
        <small>{countRemaining(digit) ? `${countRemaining(digit)} left` : "done"}</small>
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    gap: 0.25rem;
  }
  div button {
    flex-direction: column;
    gap: 0;
    height: 3.6rem;
    padding: 0;
  }
  span {
    color: var(--accent);
    font-size: 1.5rem;
    font-weight: 460;
    line-height: 1.85rem;
  }
  small {
    color: var(--text-muted);
    font-size: 0.62rem;
    font-weight: 400;
    line-height: 1.2;
  }
  .candidate span {
    color: var(--text);
    font-size: 1rem;
  }
  .done {
    background: none;
  }
  .done span {
    color: var(--text-muted);
  }
  .available {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .highlighted {
    border-color: transparent;
    background: var(--highlight);
  }
  .highlighted * {
    color: var(--text);
  }
  .swatch[aria-pressed="true"] {
    box-shadow: inset 0 0 0 1px var(--accent);
  }
</style>
