<script lang="ts">
  import { downloadText } from "../files";
  import IconButton from "../components/IconButton.svelte";
  import { appState } from "../state/app-state.svelte";
  import * as storage from "../state/storage";
  import { formatDuration } from "../formatting";

  appState.game?.saveToStorage();
  let games = $state.raw(storage.listGames());
  let keyPendingDeletion = $state<string>();
  const DATE_FORMAT = { dateStyle: "medium", timeStyle: "short" } as const;

  function deleteGame(key: string): void {
    storage.removeGame(key);
    appState.game?.saveToStorage();
    games = storage.listGames();
  }
</script>

<p class="muted">Each game is kept in this browser, with its history, until you delete it.</p>
<ul>
  {#each games as { key, savedGame } (key)}
    {const isOpen = $derived(key === appState.game?.storageKey)}
    <li class="row">
      <button
        class="game borderless grow"
        aria-current={isOpen}
        onclick={() => appState.resumeGame(key)}
      >
        {#if savedGame}
          <span>{savedGame.title}{isOpen ? " (open)" : ""}</span>
          <span class="muted">
            {savedGame.progressText} · {formatDuration(savedGame.elapsedSeconds)} · {new Date(
              savedGame.updatedAt,
            ).toLocaleString([], DATE_FORMAT)}
          </span>
        {:else}
          <span>A game that cannot be opened</span>
          <span class="muted">It is damaged, or from a later release.</span>
        {/if}
      </button>
      {#if keyPendingDeletion === key}
        <button class="error" onclick={() => deleteGame(key)} {@attach (button) => button.focus()}>
          Delete for good
        </button>
      {:else}
        {#if !savedGame}
          <IconButton
            icon="open"
            label="Download"
            onclick={() => downloadText("ninefold-game.json", storage.readRawGame(key) ?? "")}
          />
        {/if}
        <IconButton
          icon="bin"
          label="Delete"
          isInactive={isOpen}
          onclick={() => (keyPendingDeletion = key)}
        />
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    margin: 0 -0.5rem;
  }
  .game {
    flex-direction: column;
    gap: 0;
    align-items: start;
    padding: 0.45rem 0.5rem;
    text-align: left;
  }
  .game .muted {
    font-size: 0.8rem;
    font-weight: 400;
  }
</style>
