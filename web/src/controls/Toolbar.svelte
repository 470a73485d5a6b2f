<script lang="ts">
  import SegmentedControl from "../components/SegmentedControl.svelte";
  import Icon, { type IconName } from "../components/Icon.svelte";
  import type { InputState } from "../state/input-state.svelte";
  import type { HintState } from "../state/hint-state.svelte";

  const { inputState, hintState }: { inputState: InputState; hintState: HintState } = $props();
  const game = $derived(inputState.game);
  const MODE_OPTIONS = [
    ["digit", "Digit"],
    ["candidate", "Candidate"],
    ["colour", "Colour"],
  ] as const;
</script>

{#snippet toolButton(icon: IconName, label: string, onclick: () => unknown, attributes = {})}
  <button class="borderless" {onclick} {...attributes}><Icon name={icon} />{label}</button>
{/snippet}

<div>
  {@render toolButton("undo", "Undo", () => game.applyAction("undo"), {
    disabled: !game.undoCount,
  })}
  {@render toolButton("redo", "Redo", () => game.applyAction("redo"), {
    disabled: !game.redoCount,
  })}
  {@render toolButton("erase", "Erase", () => inputState.eraseSelection())}
  {#if game.isDraft}
    {@render toolButton("next", "Skip", () => inputState.skipCell())}
  {:else}
    {@render toolButton(
      "multiSelect",
      "Several",
      () => (inputState.isMultiSelecting = !inputState.isMultiSelecting),
      {
        "aria-pressed": inputState.isMultiSelecting,
      },
    )}
    {@render toolButton("hint", "Hint", () => hintState.requestHint())}
  {/if}
</div>
{#if !game.isDraft}
  <SegmentedControl
    label="What a key enters"
    options={MODE_OPTIONS}
    bind:value={() => inputState.mode, (mode) => (inputState.mode = mode)}
  />
{/if}

<style>
  div {
    display: flex;
    gap: 0.35rem;
  }
  button {
    flex: 1;
    flex-direction: column;
    gap: 0.1rem;
    padding: 0.3rem 0;
    font-size: 0.75rem;
  }
</style>
