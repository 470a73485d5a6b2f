<!-- The description of the current scene, at `hintState.detailLevel`. -->
<script lang="ts">
  import { type HintState, FULL_DETAIL } from "../state/hint-state.svelte";

  const { hintState, isSilent = false }: { hintState: HintState; isSilent?: boolean } = $props();
  const { scene, detailLevel } = $derived(hintState);
  const stepDetails = $derived(scene?.stepDetails);
</script>

<div class="description stack" aria-live={isSilent ? "off" : "polite"}>
  {#if stepDetails}<h3>{stepDetails.title}</h3>{/if}
  {#if stepDetails && detailLevel < FULL_DETAIL}
    <p class={{ muted: detailLevel > 0 }}>{stepDetails.summary}</p>
    {#if detailLevel > 0}<p>{stepDetails.locationText}</p>{/if}
  {:else if scene}
    {#if stepDetails?.branches.length}
      <select
        aria-label="Case"
        bind:value={() => hintState.branchIndex, (index) => (hintState.branchIndex = index)}
      >
        <option value={undefined}>Overview</option>
        {#each stepDetails.branches as [title], index (index)}<option value={index}>
            {title}
          </option>{/each}
      </select>
    {/if}
    <p>{scene.text}</p>
    {#if stepDetails?.eureka}<code class="muted">{stepDetails.eureka}</code>{/if}
    {#if stepDetails?.legend.length}
      <ul class="row muted" aria-hidden="true">
        {#each stepDetails.legend as [role, name] (role)}<li>
            <span class={role}></span>{name}
          </li>{/each}
      </ul>
    {/if}
  {/if}
</div>

<style>
  .description {
    gap: 0.4rem;
    overflow-wrap: anywhere;
  }
  p {
    white-space: pre-line;
  }
  code {
    font-size: 0.78rem;
  }
  ul {
    gap: 0.1rem 0.9rem;
    font-size: 0.8rem;
  }
  /* Legend swatches, matching the overlay. `get_css_class` in the wasm crate names the classes. */
  span {
    display: inline-block;
    width: 0.75rem;
    height: 0.75rem;
    margin-right: 0.35rem;
    border: 1px solid #1f9150;
    border-radius: 50%;
    background: #a9ebc0;
    vertical-align: -0.08rem;
  }
  .secondary {
    border-color: #3b7ddd;
    border-radius: 0;
    background: #bcd9ff;
  }
  .emphasis {
    border-color: #c98200;
    border-radius: 0;
    background: #ffd766;
    rotate: 45deg;
    scale: 0.85;
  }
  .remove {
    border-color: #e0322d;
    background: linear-gradient(135deg, #ffdcd9 44%, #e0322d 0 56%, #ffdcd9 0);
  }
  .place {
    background: #13733b;
  }
</style>
