<!-- The animated playback of a solving method. -->
<script lang="ts">
  import SegmentedControl from "../components/SegmentedControl.svelte";
  import Icon from "../components/Icon.svelte";
  import type { HintState } from "../state/hint-state.svelte";
  import { formatCount } from "../formatting";
  import StepDescription from "./StepDescription.svelte";
  import PlaybackControls from "./PlaybackControls.svelte";

  const { hintState }: { hintState: HintState } = $props();
  const METHODS = {
    ac3: [
      "AC-3",
      "A cell with one candidate left removes it from its peers, until nothing changes.",
    ],
    "ac3-hidden": [
      "AC-3 with hidden singles",
      "As AC-3, and a digit with one place left in a house goes there.",
    ],
    backtrack: [
      "Backtracking",
      "When inference stalls, it guesses. At a dead end, it takes the guess back.",
    ],
    logic: ["Logic", "The techniques that people use, always the simplest first."],
    fast: ["Fast search", "The engine's own search, in one move."],
  };
  /** In moves per second. */
  const SPEED_OPTIONS = [
    [1, "Slow"],
    [8, "Steady"],
    [60, "Quick"],
    [1500, "Rush"],
  ] as const;
  const MAX_FRAMES_PER_SECOND = 30;

  let method = $state<keyof typeof METHODS>("ac3");
  let isUnpruned = $state(true);
  let speed = $state<number>(8);
  let isPlaying = $state(false);
  const blankCount = $derived(
    hintState.scene?.cellEvents.filter((cellEvent) => cellEvent.event !== "placed").length ?? 0,
  );
  const isRunning = $derived(isPlaying && hintState.scene !== undefined && !hintState.isLast);

  $effect(() => {
    if (!isRunning || hintState.isBusy) return;
    const nextIndex = hintState.sceneIndex + Math.ceil(speed / MAX_FRAMES_PER_SECOND);
    const timeoutId = setTimeout(
      () => hintState.showScene(nextIndex),
      1000 / Math.min(speed, MAX_FRAMES_PER_SECOND),
    );
    return () => clearTimeout(timeoutId);
  });

  $effect(() => {
    if (hintState.isLast) isPlaying = false;
  });

  async function startPlayback(): Promise<void> {
    await hintState.startPlayback(method, isUnpruned && method !== "logic");
    isPlaying = !hintState.isLast && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }
</script>

{#if hintState.scene}
  <div class="row">
    <h3 class="grow">{METHODS[method][0]}</h3>
    <span class="muted">{formatCount(blankCount, "cell")} to fill</span>
  </div>
  <PlaybackControls {hintState}>
    Move {(hintState.sceneIndex + 1).toLocaleString("en")}
  </PlaybackControls>
  <div class="row">
    <button
      class="primary"
      aria-label={isRunning ? "Stop" : "Run"}
      disabled={hintState.isLast}
      onclick={() => (isPlaying = !isRunning)}
    >
      <Icon name={isRunning ? "pause" : "play"} />
    </button>
    <div class="grow">
      <SegmentedControl label="Speed" options={SPEED_OPTIONS} bind:value={speed} />
    </div>
  </div>
  <div class="description"><StepDescription {hintState} isSilent={isRunning} /></div>
  <div class="row">
    <button onclick={() => hintState.applyScene()}>Play from here</button>
    <button class="borderless" onclick={() => hintState.closeResults()}>Close</button>
  </div>
{:else}
  <select aria-label="Method" bind:value={method}>
    {#each Object.entries(METHODS) as [name, [title]] (name)}<option value={name}>
        {title}
      </option>{/each}
  </select>
  <p class="muted">{METHODS[method][1]}</p>
  {#if method !== "logic" && method !== "fast"}
    <label class="row muted">
      <input type="checkbox" bind:checked={isUnpruned} />Begin with every candidate in every blank
    </label>
  {/if}
  <div class="row">
    <button class="primary" onclick={startPlayback}><Icon name="play" />Watch</button>
    <button onclick={() => hintState.runAssist(method)}>Run at once</button>
  </div>
{/if}

<style>
  .description {
    min-height: 2.8rem;
  }
</style>
