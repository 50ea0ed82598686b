// Release 0.1.0 only searched C#, yet memory could be anchored to a file and to each declaration that search knew.
// The fingerprints here are those that its own code gives for these texts.
import { expect, test } from 'vitest';
import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';
import { extractFacts } from '../../src/frameworks/registry.js';

const PLAIN = `using System;
int Helper(int a) => a + 1;
app.MapGet("/a", (int id) => Helper(id));
namespace Shop {
  public partial class Cart<T> : Base {
    const int Limit = 3;
    public event Action Changed;
    static Cart() {}
    public Cart(int size) { Size = size; }
    public int Size { get; set; }
    public int Twice { get { int Double(int a) => a * 2; return Double(Size); } }
    public int this[int at] => at;
    public static Cart<T> operator +(Cart<T> a, Cart<T> b) => a;
    public void Add() {}
    public void Add(T item) {}
    public class Line { void Drop() {} }
  }
  public record Row(int Count);
  public struct Point { public int X; }
  public interface IStore { void Save(); }
  public enum Kind { Small, Large }
  public delegate void Done(int code);
}
`;

/** The grammar misreads \`[]\` and \`extension\`, and the release stored what it made of them. */
const MISREAD = `class Cart {
  public List<int> Items { get; } = [];
  int[] None() => Find() ?? [];
}
static class Texts {
  extension(string text) { public int Size() => 1; }
}
`;

test.each([
  [
    'code that the grammar knows',
    PLAIN,
    {
      '': '292c545d-14971274',
      Helper: '3bda6032-ea4088a',
      Cart: '2c02db4c-38bbeb3d',
      'Cart.Cart': 'da69216-3173cb8e',
      'Cart.Size': '23c32150-5890e17',
      'Cart.Twice': '177dd983-2b4748cc',
      'Cart.Twice.Double': 'db27f02-35b6fc19',
      'Cart.Add': 'a57d312-66f15a5',
      'Cart.Line': '40508ea-35829588',
      'Cart.Line.Drop': '4adaa31-26ab257b',
      Row: '2fe15f30-3fe2a149',
      Point: 'ef6ddf-283fbf9b',
      IStore: '112c734a-28dc1a94',
      'IStore.Save': '10ea67cc-2f269cc3',
      Kind: '262e7ed4-1cf5b713',
      Done: '1bea145a-1d93d8cd',
    },
  ],
  [
    'code that it does not',
    MISREAD,
    {
      '': '10eeef0f-26f16895',
      Cart: '28551053-2c2c4904',
      'Cart.Items': '2143392d-2f8dabfa',
      'Cart.None': '245eabf5-3712c6ae',
      Texts: '7322959-2cdfbf09',
      'Texts.extension': '2d867eda-22829a9',
    },
  ],
])('every anchor of the release finds its fingerprint in %s', async (_, text, stored) => {
  const { fingerprint, symbols = [] } = (await extractFacts('Cart.cs', text)) ?? {};
  const current = {
    '': fingerprint,
    ...Object.fromEntries(symbols.map((symbol) => [symbol.name, symbol.fingerprint])),
  };
  expect(current).toMatchObject(stored);
});

test.each([
  ['Cart.Size', 'int Size', 'long Size'],
  ['Cart.Limit', 'Limit = 3', 'Limit = 4'],
  ['Cart.Cart', 'Size = size', 'Size = 0'],
])('an anchor on %s notices its own edit, and no other', async (symbol, before, after) => {
  const root = makeRepo({ 'Cart.cs': PLAIN });
  const { memory } = await openAt(root);
  const { id } = await memory.add({ content: 'Sizes are in items', anchors: [`Cart.cs#${symbol}`] });
  const statusAfter = async (text: string) => {
    writeFiles(root, { 'Cart.cs': text });
    return (await memory.get(id)).anchors[0].status;
  };
  expect(await statusAfter(PLAIN.replace('a + 1', 'a + 2'))).toBe('current');
  expect(await statusAfter(PLAIN.replace(before, after))).toBe('changed');
});
