<!-- First, previous, next and last buttons for the scenes of `hintState`. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import IconButton from "../components/IconButton.svelte";
  import type { HintState } from "../state/hint-state.svelte";

  const { hintState, children }: { hintState: HintState; children: Snippet } = $props();
  const { sceneIndex, isLast } = $derived(hintState);
</script>

<div>
  <IconButton
    icon="first"
    label="First"
    isInactive={sceneIndex === 0}
    onclick={() => hintState.showScene(0)}
  />
  <IconButton
    icon="back"
    label="Previous"
    isInactive={sceneIndex === 0}
    onclick={() => hintState.showScene(sceneIndex - 1)}
  />
  <span class="grow muted">{@render children()}</span>
  <IconButton
    icon="next"
    label="Next"
    isInactive={isLast}
    onclick={() => hintState.showScene(sceneIndex + 1)}
  />
  <IconButton
    icon="last"
    label="Last"
    isInactive={isLast}
    onclick={() => hintState.showScene(Infinity)}
  />
</div>

<style>
  div {
    display: flex;
    align-items: center;
    border-radius: 0.7rem;
    background: var(--inset-background);
  }
  span {
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
</style>
