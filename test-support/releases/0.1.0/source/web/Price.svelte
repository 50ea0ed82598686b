<script>
  import { roundCents } from './money.js';
  export let amount = 0;
  function shown() {
    return roundCents(amount).toFixed(2);
  }
</script>

<span>{shown()}</span>
{#await import('./Receipt') then module}<i>{module.Receipt.name}</i>{/await}
