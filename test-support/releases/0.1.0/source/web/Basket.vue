<script setup lang="ts">
import emptyCart from './cart';

const basket = emptyCart();
function addApple() {
  basket.add({ name: 'apple', price: 0.5 });
}
</script>

<template>
  <button @click="addApple" @focus="import('./Receipt')">{{ basket.size }}</button>
</template>

<style scoped>
button { color: teal; }
</style>
