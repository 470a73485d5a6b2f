<script lang="ts">
  import { type HintState, FULL_DETAIL } from "../state/hint-state.svelte";
  import StepDescription from "./StepDescription.svelte";
  import HintError from "./HintError.svelte";

  const { hintState }: { hintState: HintState } = $props();
  const isFullDetail = $derived(
    hintState.scene !== undefined && hintState.detailLevel === FULL_DETAIL,
  );
  const primaryLabel = $derived(
    hintState.scene ? ["Where?", "Show the step", "Apply"][hintState.detailLevel] : "Get a hint",
  );
</script>

{#if !hintState.isActive}
  <p class="muted">
    A hint gives away only as much as you ask for: first the technique, then where to look, and then
    the whole step.
  </p>
{/if}
<HintError {hintState} />
<div hidden={!hintState.scene}><StepDescription {hintState} /></div>
{#if !hintState.stepList?.correction}
  <div class="row buttons">
    <button
      class="primary"
      onclick={() => (isFullDetail ? hintState.applyScene() : hintState.requestHint())}
    >
      {primaryLabel}
    </button>
    {#if hintState.isActive}<button class="borderless" onclick={() => hintState.closeResults()}>
        Close
      </button>{/if}
  </div>
{/if}

<style>
  /* Keep the buttons visible when the description overflows. */
  .buttons {
    position: sticky;
    bottom: -1rem;
    margin: -0.5rem 0 -1rem;
    padding: 0.5rem 0 1rem;
    background: var(--card-background);
  }
</style>
