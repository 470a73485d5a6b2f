<script lang="ts">
  import { catalogue } from "../engine/load";
  import { capitalise } from "../formatting";

  let { value = $bindable() }: { value: string } = $props();
  // Automatic candidates are already pruned, and no puzzle requires `prune`.
  const techniques = catalogue.techniques.filter(({ name }) => name !== "prune");
</script>

<select class="grow" aria-label="Technique" bind:value>
  {#each catalogue.levels as level (level)}
    <optgroup label={capitalise(level)}>
      {#each techniques.filter((technique) => technique.level === level) as { name, title } (name)}
        <option value={name}>{title}</option>
      {/each}
    </optgroup>
  {/each}
</select>
