<!-- A spinner with a cancel button. It appears after a delay, so that fast jobs cause no flicker. -->
<script lang="ts">
  interface Props {
    label: string;
    /** Replaces `label` if the job is slow. */
    delayedLabel?: string;
    oncancel: () => void;
  }
  const { label, delayedLabel, oncancel }: Props = $props();
  let visibleLabel = $state<string>();

  $effect(() => {
    const timeoutIds = [
      setTimeout(() => (visibleLabel = label), 300),
      setTimeout(() => (visibleLabel = delayedLabel ?? label), 5000),
    ];
    return () => timeoutIds.forEach(clearTimeout);
  });
</script>

{#if visibleLabel}
  <div class="row">
    <span class="spinner"></span>
    <span class="grow muted" role="status">{visibleLabel}</span>
    <button onclick={oncancel}>Cancel</button>
  </div>
{/if}

<style>
  .spinner {
    width: 1.1rem;
    height: 1.1rem;
    border: 2px solid var(--border);
    border-top-color: var(--accent);
    border-radius: 50%;
    animation: spin 0.9s linear infinite;
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
</style>
