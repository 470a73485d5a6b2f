<script lang="ts">
  import type { CandidateMode } from "../engine/wasm/types";
  import SegmentedControl from "../components/SegmentedControl.svelte";
  import TechniqueSelect from "../components/TechniqueSelect.svelte";
  import { settings } from "../state/settings.svelte";
  import type { HintState } from "../state/hint-state.svelte";

  const { hintState }: { hintState: HintState } = $props();
  const game = $derived(hintState.game);
  const MODE_OPTIONS = [
    ["automatic", "Automatic"],
    ["tidied", "By hand, tidied"],
    ["manual", "By hand"],
  ] as const;
  const MODE_DESCRIPTIONS: Record<CandidateMode, string> = {
    automatic: "Candidates follow the digits on the board.",
    tidied: "You write candidates. A placed digit is erased from its peers.",
    manual: "You write candidates, and you erase them.",
  };
  const ASSISTS = [
    ["prune", "Prune singles", "Removes each digit and each lone candidate from its peers"],
    ["singles", "Place singles", "Places each candidate that is alone in its cell"],
    ["hidden-singles", "Place hidden singles", "Places each digit that has one place in a house"],
    ["pairs", "Prune pairs", "Removes what naked and hidden pairs rule out"],
  ] as const;
  let technique = $state("pointing");

  function setCandidateMode(mode: CandidateMode): void {
    settings.candidateMode = mode;
    game.applyAction({ keep: { keeping: mode } });
  }
</script>

<SegmentedControl
  label="Candidates"
  options={MODE_OPTIONS}
  bind:value={() => game.candidateMode, setCandidateMode}
/>
<p class="muted">{MODE_DESCRIPTIONS[game.candidateMode]}</p>
<div class="assists">
  <button onclick={() => game.applyAction("fill")}>Fill in candidates</button>
  {#each ASSISTS as [name, label, title] (name)}
    <button {title} onclick={() => hintState.runAssist(name)}>{label}</button>
  {/each}
  <button onclick={() => game.applyAction("restart")}>Restart</button>
</div>
<div class="row">
  <TechniqueSelect bind:value={technique} />
  <button onclick={() => hintState.runAssist(technique)}>Apply all</button>
</div>

<style>
  .assists {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0.5rem;
  }
  .assists button {
    padding: 0 0.3rem;
  }
</style>
