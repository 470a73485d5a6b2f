<script lang="ts">
  import { onMount } from "svelte";
  import Header from "./controls/Header.svelte";
  import DialogHost from "./dialogs/DialogHost.svelte";
  import Notifications from "./components/Notifications.svelte";
  import { appState } from "./state/app-state.svelte";
  import { saveSettings, settings } from "./state/settings.svelte";
  import Worksheet from "./Worksheet.svelte";

  onMount(() => void appState.openInitialGame());
  $effect(saveSettings);
  $effect(() => void (document.documentElement.dataset.theme = settings.theme));

  function importDataTransfer(event: Event, data: DataTransfer | null): void {
    const source = data?.files[0] ?? data?.getData("text/plain");
    if (!source || (typeof source === "string" && event.target instanceof HTMLTextAreaElement))
      return;
    event.preventDefault();
    void appState.importBlob(typeof source === "string" ? new Blob([source]) : source);
  }
</script>

<svelte:window
  onpaste={(event) => importDataTransfer(event, event.clipboardData)}
  ondrop={(event) => importDataTransfer(event, event.dataTransfer)}
  ondragover={(event) => event.preventDefault()}
  onhashchange={() => appState.openLinkFromUrl()}
  onstorage={(event) => appState.handleStorageEvent(event)}
  onpagehide={() => appState.game?.saveToStorage()}
/>
<svelte:document onvisibilitychange={() => appState.game?.saveToStorage()} />

<div class="app">
  <Header />
  {#key appState.game}
    {#if appState.game}<Worksheet game={appState.game} />{/if}
  {/key}
</div>
<DialogHost />
{#if !appState.openDialog}<Notifications />{/if}

<style>
  .app {
    --gap: 0.6rem;
    --board-size: min(100vw - 1rem, 40rem, max(100svh - 20rem, 20rem));
    width: var(--board-size);
    margin: auto;
    padding-bottom: 1rem;
  }

  @media (min-aspect-ratio: 6/5) and (min-width: 40rem) {
    .app {
      --gap: clamp(0.75rem, 2.2vw, 2rem);
      --sidebar-width: clamp(min(24rem, 48vw), 31vw, 26rem);
      --board-size: min(
        max(100svh - 8.25rem, 17rem),
        100vw - var(--sidebar-width) - 3 * var(--gap),
        60rem
      );
      width: calc(var(--board-size) + var(--gap) + var(--sidebar-width));
    }
  }

  @media print {
    .app {
      --board-size: 16cm;
      width: var(--board-size);
    }
  }
</style>
