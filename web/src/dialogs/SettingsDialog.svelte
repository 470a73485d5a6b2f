<script lang="ts">
  import SegmentedControl from "../components/SegmentedControl.svelte";
  import { appState } from "../state/app-state.svelte";
  import { settings } from "../state/settings.svelte";

  const THEME_OPTIONS = [
    ["system", "As the system"],
    ["light", "Light"],
    ["dark", "Dark"],
  ] as const;
  const CHECKBOXES = [
    ["showMistakes", "Check for mistakes", "Strikes through a cell that has left the solution."],
    ["highlightPeers", "Shade peers", "The row, column and box of the selected cell."],
    [
      "highlightSameDigit",
      "Highlight the selected digit",
      "Wherever it is placed or still a candidate.",
    ],
    [
      "placeWithOneClick",
      "Place a candidate with one click",
      "Otherwise the first click selects its cell.",
    ],
    ["showTimer", "Show the timer", "It stops while the page is out of sight."],
  ] as const;
</script>

<SegmentedControl label="Theme" options={THEME_OPTIONS} bind:value={settings.theme} />
{#each CHECKBOXES as [name, title, description] (name)}
  <label class="row">
    <span class="grow">{title}<br /><span class="muted">{description}</span></span>
    <input type="checkbox" bind:checked={settings[name]} />
  </label>
{/each}
<button onclick={() => (appState.openDialog = "keys")}>Keys and clicks</button>

<style>
  label {
    line-height: 1.3;
    cursor: pointer;
  }
  input {
    width: 1.25rem;
    height: 1.25rem;
  }
</style>
