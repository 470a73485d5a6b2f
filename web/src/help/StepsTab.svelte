<!-- A list of steps: those available now, or the whole path. -->
<script lang="ts">
  import type { Attachment } from "svelte/attachments";
  import type { HintState } from "../state/hint-state.svelte";
  import StepDescription from "./StepDescription.svelte";
  import HintError from "./HintError.svelte";
  import PlaybackControls from "./PlaybackControls.svelte";

  const { hintState, scope }: { hintState: HintState; scope: "available" | "path" } = $props();
  const steps = $derived(hintState.stepList?.steps ?? []);
  const LABELS = {
    available: ["Every step that can be taken now, simplest first.", "List the steps", "Apply"],
    path: [
      "The way from here to the solution, one step at a time.",
      "Show the path",
      "Play from here",
    ],
  };
  const [introduction, listLabel, applyLabel] = $derived(LABELS[scope]);

  /** Scrolls only the list: `scrollIntoView` would also scroll the board out of the viewport. */
  const scrollItemIntoView: Attachment<HTMLElement> = (item) => {
    const list = item.parentElement;
    if (!list) return;
    const minScrollTop = item.offsetTop + 2 * item.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, minScrollTop), item.offsetTop);
  };
</script>

{#if !hintState.stepList}
  <p class="muted">{introduction}</p>
  <div class="row">
    <button class="primary" onclick={() => hintState.listSteps(scope)}>{listLabel}</button>
  </div>
{/if}
<HintError {hintState} />
{#if steps.length}
  <PlaybackControls {hintState}>Step {hintState.sceneIndex + 1} of {steps.length}</PlaybackControls>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll it) -->
  <div class="description shrinkable" tabindex="0" role="group" aria-label="The step">
    <StepDescription {hintState} />
  </div>
  <div class="row">
    <button class="primary" onclick={() => hintState.applyScene()}>{applyLabel}</button>
    <button class="borderless" onclick={() => hintState.closeResults()}>Close</button>
  </div>
  <ol aria-label="Steps">
    {#each steps as { title, level, effectText }, index (index)}
      {const isCurrent = $derived(index === hintState.sceneIndex)}
      <li {@attach isCurrent && scrollItemIntoView}>
        <button
          class="borderless"
          aria-current={isCurrent}
          tabindex={isCurrent ? 0 : -1}
          onclick={() => hintState.showScene(index)}
        >
          <span class="number muted">{index + 1}</span>
          <span class={["title", { easy: level === "easy" }]}>{title}</span>
          <span class="effect grow muted">{effectText}</span>
        </button>
      </li>
    {/each}
  </ol>
{/if}

<style>
  /* The description absorbs the free space, so that the list does not move between steps. */
  .description {
    flex: 1 1 auto;
    min-height: 6.5rem;
    overflow: auto;
  }
  ol {
    position: relative;
    height: clamp(7.5rem, 29svh, 18rem);
    margin: 0 -1rem -1rem;
    padding: 0.3rem 0.4rem;
    overflow: auto;
    border-top: 1px solid var(--border);
  }
  li button {
    width: 100%;
    min-height: 2.1rem;
    padding: 0 0.6rem;
    outline-offset: -2px;
    font-size: 0.875rem;
    white-space: nowrap;
  }
  li [aria-current="true"] {
    border-color: var(--accent);
    background: var(--accent-background);
  }
  .number {
    min-width: 1.3rem;
    font-size: 0.75rem;
    text-align: left;
  }
  .title {
    font-weight: 620;
  }
  .easy {
    font-weight: 400;
  }
  .effect {
    overflow: hidden;
    font-size: 0.8rem;
    font-weight: 400;
    text-align: right;
    text-overflow: ellipsis;
  }
</style>
