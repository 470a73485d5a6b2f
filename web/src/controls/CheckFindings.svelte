<!-- The result of checking a puzzle: the verdict and its first findings. -->
<script lang="ts">
  import type { CheckSummary } from "../engine/wasm/types";
  import Icon from "../components/Icon.svelte";
  import { capitalise, formatSentence } from "../formatting";

  const { checkSummary }: { checkSummary: CheckSummary } = $props();
  const MAX_FINDINGS = 3;
</script>

<h3
  class={[
    "row",
    { proper: checkSummary.status === "unique", error: checkSummary.status === "none" },
  ]}
>
  <Icon name={checkSummary.status === "unique" ? "tick" : "warning"} />{capitalise(
    checkSummary.verdictText,
  )}
</h3>
{#each checkSummary.findings.slice(0, MAX_FINDINGS) as finding (finding)}
  <p class="muted">{formatSentence(finding)}</p>
{/each}

<style>
  .proper {
    color: var(--success);
  }
  p {
    display: -webkit-box;
    flex: none;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
