<script lang="ts">
  const SHORTCUTS = [
    ["Arrows", "Move. With Shift, select more cells."],
    ["1 to 9, A to G", "Enter a digit (A is 10). On a given, highlight it."],
    ["Shift + digit", "Toggle a candidate"],
    ["Space", "Next mode: digit, candidate, colour"],
    ["Delete, 0", "Erase the digit, or else the notes or colours"],
    ["Enter", "Place the only candidate, or apply the step shown"],
    [", and .", "Highlight the previous or the next digit"],
    ["H", "A hint, and then more of it"],
    ["Esc", "Close the hint, or clear the selection"],
    ["Ctrl + Z, Ctrl + Y", "Undo, redo"],
    ["Ctrl + V", "Open the puzzle on the clipboard"],
    ["Click", "Select a cell. In a selected cell, place a candidate."],
    ["Right click", "Toggle a candidate"],
    ["Drag, Shift + click", "Select several cells"],
  ];
</script>

<dl>
  {#each SHORTCUTS as [keys, description] (keys)}
    <dt>{keys}</dt>
    <dd class="muted">{description}</dd>
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 0.5rem 1rem;
  }
  dt {
    font-size: 0.875rem;
    font-weight: 560;
    white-space: nowrap;
  }
</style>
