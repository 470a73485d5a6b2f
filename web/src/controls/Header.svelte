<script lang="ts">
  import Icon, { type IconName } from "../components/Icon.svelte";
  import { appState, type DialogName } from "../state/app-state.svelte";

  const MENU_ITEMS: [DialogName, IconName, string][] = [
    ["new", "plus", "New"],
    ["open", "open", "Open"],
    ["games", "games", "Games"],
    ["share", "share", "Share"],
    ["settings", "settings", "Settings"],
  ];
</script>

<header class="screen-only">
  <h1><img src="icon.svg" alt="" />Ninefold</h1>
  <nav>
    {#each MENU_ITEMS as [dialog, icon, label] (dialog)}
      <button
        class="borderless"
        aria-label={label}
        title={label}
        onclick={() => (appState.openDialog = dialog)}
      >
        <Icon name={icon} /><span>{label}</span>
      </button>
    {/each}
  </nav>
</header>

<style>
  header,
  h1,
  nav {
    display: flex;
    align-items: center;
  }
  header {
    container-type: inline-size;
    justify-content: space-between;
    height: clamp(2.75rem, 7svh, 3.75rem);
  }
  h1 {
    gap: 0.55rem;
    font-size: 1.15rem;
    font-weight: 650;
    letter-spacing: -0.015em;
  }
  img {
    width: 1.6rem;
  }
  button {
    padding: 0 0.7rem;
  }
  @container (max-width: 42rem) {
    button {
      padding: 0 0.55rem;
    }
    span {
      display: none;
    }
  }
</style>
