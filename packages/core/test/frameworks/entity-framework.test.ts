import { expect, test } from 'vitest';
import { accessesIn } from '#test/table-lines.js';
import { filesOf } from '../languages/support.js';

const MODEL = filesOf(`--- Shop.csproj
<Project><ItemGroup><PackageReference Include="Npgsql.EntityFrameworkCore.PostgreSQL" /></ItemGroup></Project>
--- Entities.cs
public abstract class Entity { public int Id { get; set; } }
public enum State { New, Paid }
public class Address { public string City { get; set; } }
public class Order : Entity {
  public State State { get; set; }
  [Column("sum")]
  public int Total { get; set; }
  public int PayId { get; private set; }
  public int BuyerId { get; set; }
  public Buyer Buyer { get; set; }
  public Address Address { get; set; }
  public List<Line> Lines { get; } = [];
  public int Twice => Total * 2;
  [NotMapped] public int Seen { get; set; }
  public int Cached { get; set; }
}
public class Line : Entity {}
[Table("people")] public class Buyer : Entity { public string Name { get; set; } }
public class Note : Entity {}
public class Plain { public int Size { get; set; } }
--- Db.cs
public class Db : DbContext {
  public DbSet<Order> AllOrders { get; set; }
  public DbSet<Buyer> Buyers => Set<Buyer>();
  public DbSet<Note> Notes { get; set; }
  protected override void OnModelCreating(ModelBuilder model) {
    model.Entity<Line>(line => line.ToTable("order_lines"));
    model.Entity<Order>().Ignore(order => order.Cached);
  }
}
class OrderSetup : IEntityTypeConfiguration<Order> {
  public void Configure(EntityTypeBuilder<Order> order) {
    order.ToTable("orders");
    order.Property(one => one.PayId).IsRequired().HasColumnName("payment");
    order.OwnsOne(one => one.Address);
  }
}
`);

test('tables and columns come from sets, attributes and configuration', async () => {
  const { columns } = await accessesIn(MODEL);
  const sorted = Object.entries(columns).map(([table, names]) => `${table}: ${names.split(' ').sort().join(' ')}`);
  expect(sorted.sort()).toEqual([
    'notes: Id',
    'order_lines: Id',
    'orders: Address_City BuyerId Id State payment sum',
    'people: Id Name',
  ]);
});

test('queries read and write their tables', async () => {
  const { by, project, unknowns } = await accessesIn({
    ...MODEL,
    'Use.cs': `class Use(Db db) {
  object List() => db.AllOrders.AsNoTracking().Include(order => order.Lines).ToListAsync();
  object Find() => db.AllOrders.Where(o => o.Total > 1 && !o.Buyer.Name.StartsWith("a")).Select(o => new { o.State });
  void Loop() { foreach (var note in db.Notes) {} }
  object Query() => from buyer in db.Buyers select 1;
  void Add(Note note) => db.Add(note);
  void Drop(int id) => db.Set<Line>().Remove(null);
  void Pay() => db.AllOrders.Where(order => true).ExecuteUpdate(set => set.SetProperty(order => order.Total, 1));
  async void Rename() { var buyer = await db.Buyers.FirstAsync(); buyer.Name = "a"; await db.SaveChangesAsync(); }
  void InMemory() => db.Notes.ToList().Remove(null);
  void Loose(object thing) => db.Remove(thing);
}`,
  });
  const tablesOf = (symbol: string) =>
    by[`Use.${symbol}`]
      .split(', ')
      .filter((word) => !word.includes('.'))
      .join(', ');
  expect(
    Object.fromEntries(
      ['List', 'Loop', 'Query', 'Add', 'Drop', 'Pay', 'Rename', 'InMemory'].map((name) => [name, tablesOf(name)]),
    ),
  ).toEqual({
    List: 'r order_lines, r orders',
    Loop: 'r notes',
    Query: 'r people',
    Add: 'w notes',
    Drop: 'w order_lines',
    Pay: 'r orders, w orders',
    Rename: 'r people, w people?',
    InMemory: 'r notes',
  });
  expect(by['Use.Pay']).toContain('w orders.sum');
  expect(by['Use.Find']).toBe('r orders, r orders.BuyerId, r orders.State, r orders.sum, r people, r people.Name');
  const { dependents } = await project.blast('column:people.Name');
  expect(dependents).toContainEqual(expect.objectContaining({ path: 'Use.cs', confidence: 'exact' }));
  expect(unknowns).toEqual(['unknown_model']);
});

test("a migration's Up gives columns and cascades", async () => {
  const { by, columns } = await accessesIn({
    ...MODEL,
    'Migrations/Start.cs': `class Start : Migration {
  protected override void Up(MigrationBuilder up) {
    up.CreateTable(name: "audit", columns: table => new { Id = table.Column<int>(), At = table.Column<int>(name: "at_time") },
      constraints: table => { table.ForeignKey(name: "k", column: x => x.Id, principalTable: "Notes", onDelete: ReferentialAction.Cascade); });
    up.AddColumn<int>(name: "Who", table: "audit");
  }
  protected override void Down(MigrationBuilder down) => down.DropColumn(name: "Who", table: "audit");
}`,
    'Use.cs': 'class Use(Db db) { void Clear() => db.Notes.ExecuteDelete(); }',
  });
  expect(columns.audit.split(' ').sort()).toEqual(['Id', 'Who', 'at_time']);
  expect(by['Use.Clear']).toBe('w audit!, w notes');
});
