<script lang="ts" module>
  const PATHS = {
    undo: "M8 5 4 9l4 4M4 9h10a5.5 5.5 0 0 1 0 11h-3",
    redo: "m16 5 4 4-4 4m4-4H10a5.5 5.5 0 0 0 0 11h3",
    erase: "M9 5h11v14H9l-6-7zm3 4.5 5 5m0-5-5 5",
    multiSelect: "M4 4h7v7H4zm9 9h7v7h-7zm3.5-9v7M13 7.5h7",
    hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
    plus: "M12 5v14M5 12h14",
    open: "M12 15V4m-4 7 4 4 4-4M4 16v4h16v-4",
    games: "M4 8h12v12H4zm4-4h12v12",
    share: "M12 4v11M8 8l4-4 4 4M5 13v7h14v-7",
    settings:
      "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
    close: "m6 6 12 12M18 6 6 18",
    play: "M8 5v14l11-7z",
    pause: "M9 6v12m6-12v12",
    first: "M6 6v12M17 6l-6 6 6 6",
    back: "m15 6-6 6 6 6",
    next: "m9 6 6 6-6 6",
    last: "M18 6v12M7 6l6 6-6 6",
    tick: "m5 12.5 4.5 4.5L19 7.5",
    warning: "M12 4 2.5 20h19zm0 6v4.5m0 2.7v.1",
    bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  };
  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  const { name }: { name: IconName } = $props();
</script>

<svg viewBox="0 0 24 24" aria-hidden="true"><path d={PATHS[name]} /></svg>

<style>
  svg {
    flex: none;
    width: 1.25rem;
    height: 1.25rem;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.8;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
