<script lang="ts">
  import Icon, { type IconName } from "./Icon.svelte";

  interface Props {
    icon: IconName;
    label: string;
    onclick: () => unknown;
    /** Sets `aria-disabled` and ignores clicks. Unlike `disabled`, it keeps the focus. */
    isInactive?: boolean;
  }
  const { icon, label, onclick, isInactive = false }: Props = $props();
</script>

<button
  class="borderless"
  aria-label={label}
  title={label}
  aria-disabled={isInactive}
  onclick={() => isInactive || onclick()}
>
  <Icon name={icon} />
</button>

<style>
  button {
    flex: none;
    width: 2.5rem;
    padding: 0;
  }
</style>
