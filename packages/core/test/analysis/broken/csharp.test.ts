import { expect, test } from 'vitest';
import { brokenBy, type Case } from './support.js';

const APP = {
  'Cart.cs': `namespace Shop;
public interface IStore { void Save(string id); }
public record Line(int Count);
public enum Kind { Small, Large }
public class Cart {
  public Cart(int size) {}
  public int Size { get; set; }
  public virtual void Add(string id) {}
  int Own() => Size;
}`,
  'Sums.cs': 'namespace Shop;\npublic static class Sums { public static int Total(this Cart cart, int tax) => 1; }',
  'Use.cs': `using Shop;
class Disk : IStore { public void Save(string id) {} }
class Big : Cart { Big() : base(9) {} public override void Add(string id) {} }
class Use { void Run(Line line) {
  var cart = new Cart(1) { Size = line.Count };
  cart.Add(id: "a");
  cart.Total(2);
  var kind = Kind.Large;
} }`,
};
const cart = (before: string, after: string) => ({ 'Cart.cs': [before, after] as [string, string] });

test.each<Case>([
  ['an optional parameter', { 'Sums.cs': ['int tax', 'int tax, int fee = 0'] }, []],
  [
    'a parameter of an extension method',
    { 'Sums.cs': ['int tax', 'int tax, int fee'] },
    ['Use.cs:7 `Sums.Total` needs 1 more argument: it takes `tax`, `fee`'],
  ],
  ['an extension method', { 'Sums.cs': ['Total', 'Sum'] }, ['Use.cs:7 `Sums.Total` was renamed to `Sum`']],
  [
    'a constructor',
    cart('int size', 'string size'),
    ['Use.cs:3 `Cart` takes no number for `size`', 'Use.cs:5 `Cart` takes no number for `size`'],
  ],
  ['a named argument', cart('Add(string id', 'Add(string key'), ['Use.cs:6 `Cart.Add` takes no keyword `id`']],
  [
    'a method',
    cart('Add(', 'Put('),
    ['Use.cs:3 `Big.Add` overrides a member that is gone', 'Use.cs:6 `Cart.Add` was renamed to `Put`'],
  ],
  [
    'a property',
    cart('public int Size { get; set; }', ''),
    ['Cart.cs:9 `Size` was removed from Cart.cs', 'Use.cs:5 `Cart.Size` was removed'],
  ],
  ["a record's parameter", cart('int Count', 'long Amount'), ['Use.cs:5 `Line.Count` was removed']],
  ["an enum's member", cart(', Large', ''), ['Use.cs:8 `Kind.Large` was removed']],
  [
    "an interface's method",
    cart('void Save(string id);', 'void Save(string id); void Drop();'),
    ['Use.cs:2 `Disk` lacks `Drop` of `IStore`'],
  ],
  ["an interface's method with a body", cart('void Save(string id);', 'void Save(string id); void Drop() {}'), []],
  ['a type', cart('record Line(int Count);', 'record Row(string Name);'), ['Use.cs:4 `Line` was removed from Cart.cs']],
  [
    'a type that moves to another file',
    { ...cart('public record Line(int Count);', ''), 'Line.cs': 'namespace Shop; public record Line(int Count);' },
    [],
  ],
  [
    'a method that becomes an extension',
    {
      ...cart('public virtual void Add(string id) {}', ''),
      'Sums.cs': ['{ public', '{ public static void Add(this Cart c, string id) {} public'],
      'Use.cs': ['public override void Add(string id) {}', ''],
    },
    [],
  ],
  [
    'an extension that becomes a method',
    { ...cart('int Own()', 'public int Total(int tax) => 1; int Own()'), 'Sums.cs': null },
    [],
  ],
])('C#: %s', async (_, edits, broken) => {
  expect(await brokenBy(APP, edits)).toEqual(broken);
});
