<!-- A radio group styled as a segmented control. -->
<script lang="ts" generics="Value">
  interface Props {
    label: string;
    options: readonly (readonly [value: Value, title: string])[];
    value: Value;
  }
  let { label, options, value = $bindable() }: Props = $props();
  const name = $props.id();

  /**
   * Releases the focus after a pointer click, so that the arrow keys still move the board's cursor.
   */
  function blurAfterClick({
    detail,
    currentTarget,
  }: MouseEvent & { currentTarget: HTMLElement }): void {
    if (detail > 0 && !currentTarget.closest("dialog")) currentTarget.blur();
  }
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as [option, title] (title)}
    <label>
      <input
        type="radio"
        {name}
        checked={option === value}
        onchange={() => (value = option)}
        onclick={blurAfterClick}
      />
      {title}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 3px;
    border-radius: 0.7rem;
    background: var(--inset-background);
  }
  label {
    position: relative;
    display: grid;
    flex: auto;
    place-items: center;
    min-height: 2.15rem;
    padding: 0 0.3rem;
    border-radius: 0.55rem;
    color: var(--text-muted);
    font-size: 0.875rem;
    font-weight: 520;
    white-space: nowrap;
  }
  label:has(:checked) {
    outline: 1px solid transparent;
    background: var(--raised-background);
    box-shadow: 0 1px 3px #00000026;
    color: var(--text);
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    opacity: 0;
    cursor: pointer;
  }
</style>
