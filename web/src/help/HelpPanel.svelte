<script lang="ts">
  import BusyIndicator from "../components/BusyIndicator.svelte";
  import { TABS, type HintState } from "../state/hint-state.svelte";
  import AssistsTab from "./AssistsTab.svelte";
  import HintTab from "./HintTab.svelte";
  import MethodsTab from "./MethodsTab.svelte";
  import StepsTab from "./StepsTab.svelte";

  const { hintState }: { hintState: HintState } = $props();
  const id = $props.id();

  function handleTabKeydown(event: KeyboardEvent): void {
    const offset = { ArrowLeft: TABS.length - 1, ArrowRight: 1 }[event.key];
    if (!offset || event.altKey) return;
    hintState.openTab(TABS[(TABS.indexOf(hintState.tab) + offset) % TABS.length] ?? "Hint");
    document.getElementById(id + hintState.tab)?.focus();
  }
</script>

<section class="card" aria-label="Help">
  <div role="tablist">
    {#each TABS as tab (tab)}
      <button
        role="tab"
        id={id + tab}
        aria-selected={tab === hintState.tab}
        tabindex={tab === hintState.tab ? 0 : -1}
        onclick={() => hintState.openTab(tab)}
        onkeydown={handleTabKeydown}
      >
        {tab}
      </button>
    {/each}
  </div>
  <div role="tabpanel" class="stack" aria-labelledby={id + hintState.tab}>
    {#if hintState.isBusy}<BusyIndicator
        label="Thinking…"
        oncancel={() => hintState.closeResults()}
      />{/if}
    {#if hintState.tab === "Hint"}
      <HintTab {hintState} />
    {:else if hintState.tab === "Methods"}
      <MethodsTab {hintState} />
    {:else if hintState.tab === "Assists"}
      <AssistsTab {hintState} />
    {:else}
      <StepsTab {hintState} scope={hintState.tab === "Path" ? "path" : "available"} />
    {/if}
  </div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    min-height: 0;
    overflow: hidden;
  }
  section:has(:global(ol)) {
    flex: 1;
  }
  [role="tablist"] {
    display: flex;
    padding: 0 0.4rem;
    border-bottom: 1px solid var(--border);
  }
  [role="tab"] {
    flex: auto;
    min-height: 2.75rem;
    padding: 0;
    border: 0;
    border-radius: 0;
    outline-offset: -3px;
    background: none;
    color: var(--text-muted);
    font-size: 0.875rem;
  }
  [aria-selected="true"] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }
  [role="tabpanel"] {
    flex: 1;
    padding: 0.9rem 1rem 1rem;
    overflow: auto;
    font-size: 0.94rem;
  }
  [role="tabpanel"] > :global(:not(.shrinkable)) {
    flex-shrink: 0;
  }
</style>
