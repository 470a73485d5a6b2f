<!-- The modal `<dialog>` element that hosts the open dialog's content. -->
<script lang="ts">
  import type { Component } from "svelte";
  import IconButton from "../components/IconButton.svelte";
  import Notifications from "../components/Notifications.svelte";
  import { appState, type DialogName } from "../state/app-state.svelte";
  import GamesDialog from "./GamesDialog.svelte";
  import ShortcutsDialog from "./ShortcutsDialog.svelte";
  import NewPuzzleDialog from "./NewPuzzleDialog.svelte";
  import ImportDialog from "./ImportDialog.svelte";
  import SettingsDialog from "./SettingsDialog.svelte";
  import ShareDialog from "./ShareDialog.svelte";

  const DIALOGS: Record<DialogName, [title: string, body: Component]> = {
    new: ["New puzzle", NewPuzzleDialog],
    open: ["Open a puzzle", ImportDialog],
    games: ["Your games", GamesDialog],
    share: ["Share", ShareDialog],
    settings: ["Settings", SettingsDialog],
    keys: ["Keys and clicks", ShortcutsDialog],
  };
  const id = $props.id();
  let element: HTMLDialogElement;

  $effect(() => (appState.openDialog ? element.showModal() : element.close()));

  function handleClose(): void {
    if (element.open) return;
    if (appState.openDialog && appState.game) appState.workerClient.cancelJob();
    appState.closeDialog();
  }
</script>

<dialog
  class="card screen-only"
  closedby="any"
  aria-labelledby={id}
  bind:this={element}
  onclose={handleClose}
>
  {#if appState.openDialog}
    {const [title, Body] = $derived(DIALOGS[appState.openDialog])}
    <div class="row">
      <h2 class="grow" {id}>{title}</h2>
      <IconButton icon="close" label="Close" onclick={() => element.close()} />
    </div>
    <div class="stack"><Body /></div>
    <Notifications />
  {/if}
</dialog>

<style>
  dialog {
    width: min(31rem, 100vw - 1rem);
    max-width: none;
    margin-top: min(12svh, 6rem);
    max-height: 84svh;
    padding: 0.9rem 1.25rem 1.25rem;
    border-radius: 1rem;
    box-shadow: 0 20px 60px -10px #00000050;
    color: inherit;
  }
  dialog::backdrop {
    background: #10121a70;
  }
  .row {
    margin: 0 -0.5rem 0.6rem 0;
  }
  h2 {
    font-size: 1.15rem;
  }
</style>
