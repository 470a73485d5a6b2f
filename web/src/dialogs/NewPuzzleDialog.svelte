<script lang="ts">
  import { catalogue } from "../engine/load";
  import BusyIndicator from "../components/BusyIndicator.svelte";
  import SegmentedControl from "../components/SegmentedControl.svelte";
  import TechniqueSelect from "../components/TechniqueSelect.svelte";
  import { appState } from "../state/app-state.svelte";
  import { notifications } from "../state/notifications.svelte";
  import { settings } from "../state/settings.svelte";
  import { capitalise } from "../formatting";

  const SIZE_OPTIONS = [4, 6, 8, 9, 10, 12, 16].map((size) => [size, `${size}×${size}`] as const);
  const LEVEL_OPTIONS = catalogue.levels.map((level) => [level, capitalise(level)] as const);
  const CRITERION_OPTIONS = [
    [false, "By level"],
    [true, "To practise a technique"],
  ] as const;

  let size = $state(settings.generateOptions.size);
  let level = $state(settings.generateOptions.level ?? "easy");
  let technique = $state(settings.generateOptions.technique ?? "x-wing");
  let isByTechnique = $state(settings.generateOptions.technique !== undefined);
  const description = $derived(
    isByTechnique
      ? catalogue.techniques.find((info) => info.name === technique)?.summary
      : formatExamples(
          catalogue.techniques.filter((info) => info.level === level && info.name !== "prune"),
        ),
  );

  function formatExamples(techniques: { title: string }[]): string {
    const titles = techniques.map((info) => info.title);
    return titles.slice(0, 5).join(", ") + (titles.length > 5 ? " and more." : ".");
  }

  function startGeneration(): void {
    const options = isByTechnique ? { size, technique } : { size, level };
    settings.generateOptions = options;
    notifications.toastText = "";
    void appState.generatePuzzle(options);
  }
</script>

<SegmentedControl label="Size" options={SIZE_OPTIONS} bind:value={size} />
<SegmentedControl label="Aim" options={CRITERION_OPTIONS} bind:value={isByTechnique} />
{#if isByTechnique}
  <TechniqueSelect bind:value={technique} />
{:else}
  <SegmentedControl label="Level" options={LEVEL_OPTIONS} bind:value={level} />
{/if}
<p class="muted">{description}</p>
{#if appState.workerClient.isBusy}
  <BusyIndicator
    label="Looking for such a puzzle…"
    delayedLabel="Still looking. At this size such puzzles are rare, and may not exist."
    oncancel={() => appState.workerClient.cancelJob()}
  />
{/if}
<div class="row">
  <button class="primary grow" onclick={startGeneration}>Start</button>
  <button onclick={() => appState.createDraft(size)}>Type one in</button>
</div>

<style>
  p {
    min-height: 2.6rem;
  }
</style>
