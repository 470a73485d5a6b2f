<script lang="ts">
  import { notifications } from "../state/notifications.svelte";
</script>

<div role="status" class="screen-only">
  {#if notifications.toastText}<p>{notifications.toastText}</p>{/if}
</div>
<div role="status" class="visually-hidden">{notifications.announcement}</div>

<style>
  p {
    position: fixed;
    inset: auto 1rem 1rem;
    z-index: 3;
    width: fit-content;
    max-width: min(36rem, 100vw - 2rem);
    margin: auto;
    padding: 0.65rem 1rem;
    border-radius: var(--radius);
    background: var(--text);
    color: var(--page-background);
    font-size: 0.9rem;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
</style>
