<!-- The reason that no step is available, with a button to revert any mistakes. -->
<script lang="ts">
  import type { HintState } from "../state/hint-state.svelte";
  import { formatSentence } from "../formatting";

  const { hintState }: { hintState: HintState } = $props();
  const correction = $derived(hintState.stepList?.correction);
</script>

{#if hintState.stepList?.errorMessage}<p role="alert">
    {formatSentence(hintState.stepList.errorMessage)}
  </p>{/if}
{#if correction}
  <div class="row">
    <button class="primary" onclick={() => hintState.game.applyAction({ mend: correction })}>
      Take back {correction.clear.length + correction.restore.length > 1
        ? "the mistakes"
        : "the mistake"}
    </button>
    <button class="borderless" onclick={() => hintState.closeResults()}>Close</button>
  </div>
{/if}
