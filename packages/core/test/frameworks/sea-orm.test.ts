import { expect, test } from 'vitest';
import { accessesIn } from '#test/table-lines.js';

const entity = (table: string, fields: string, rest = '') => `use sea_orm::entity::prelude::*;
#[derive(Clone, DeriveEntityModel)]
#[sea_orm(table_name = "${table}")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i32,
    ${fields}
}
${rest}
`;

const using = (code: string) =>
  accessesIn({
    'Cargo.toml': '[package]\nname = "app"\nedition = "2021"\n[dependencies]\nsea-orm = "1"\n',
    'src/lib.rs': 'mod entities;\nmod store;\n',
    'src/entities/mod.rs': 'pub mod post;\npub mod user;\npub mod prelude { pub use super::user::Entity as User; }\n',
    'src/entities/user.rs': entity(
      'users',
      '#[sea_orm(column_name = "mail")]\npub email_address: String,\n#[sea_orm(ignore)]\npub cache: i32,',
      `#[derive(DeriveRelation)]
pub enum Relation { #[sea_orm(has_many = "super::post::Entity")] Post }
impl Related<super::post::Entity> for Entity { fn to() -> RelationDef { Relation::Post.def() } }
impl ActiveModelBehavior for ActiveModel {
    async fn before_save<C>(self, db: &C, insert: bool) -> Result<Self, DbErr> { Ok(self) }
}`,
    ),
    'src/entities/post.rs': entity(
      'posts',
      'pub user_id: i32,\npub title: String,',
      `#[derive(DeriveRelation)]
pub enum Relation {
    #[sea_orm(belongs_to = "super::user::Entity", from = "Column::UserId", to = "super::user::Column::Id", on_delete = "Cascade")]
    User,
}`,
    ),
    'src/store.rs': `use sea_orm::*;\nuse crate::entities::{prelude::*, *};\n${code}\n`,
  });

test('entities are tables, and what describes them reads nothing', async () => {
  const { by, columns } = await using('');
  expect(columns).toEqual({ posts: 'id title user_id', users: 'id mail' });
  expect(by).toEqual({ Model: 'd posts, d users' });
});

test('finds and joins', async () => {
  const { by } =
    await using(`async fn one(db: &Db) { User::find().filter(user::Column::EmailAddress.eq("a")).one(db).await; }
async fn related(db: &Db, owner: user::Model) { owner.find_related(post::Entity).all(db).await; }`);
  expect(by).toMatchObject({ one: 'r users, r users.mail', related: 'r posts, r posts.user_id, r users, r users.id' });
});

test('a column outside a query is a use of it alone', async () => {
  const { by } = await using('fn sorted() -> Sort { Sort::By(post::Column::Title) }');
  expect(by.sorted).toBe('r posts.title');
});

test('writes through entities and active models', async () => {
  const { by, unknowns, project } =
    await using(`async fn add(db: &Db) { user::ActiveModel { email_address: Set(a), id: NotSet }.insert(db).await; }
async fn load(db: &Db) -> Result<post::Model, DbErr> { todo!() }
async fn retitle(db: &Db) {
    let mut row = load(db).await?.into_active_model();
    row.title = Set(a);
    row.update(db).await;
}
async fn remove(db: &Db) { if let Some(row) = User::find().one(db).await? { row.delete(db).await; } }
async fn many(db: &Db) { post::Entity::update_many().col_expr(post::Column::Title, a).filter(post::Column::Id.eq(1)).exec(db).await; }
fn collect(mut ids: HashSet<i32>) { ids.insert(1); }
async fn anything<A>(db: &Db, row: A) { row.save(db).await; }`);
  expect(by).toMatchObject({
    add: 'w users, w users.mail',
    retitle: 'w posts, w posts.title',
    remove: 'r users, w posts!, w users',
    many: 'r posts.id, w posts, w posts.title',
  });
  expect([by.collect, unknowns]).toEqual([undefined, ['unknown_model']]);
  expect(JSON.stringify((await project.blast('ActiveModel.before_save')).dependents)).toContain('store.rs');
});

test('migrations', async () => {
  const { by } = await using(`#[derive(DeriveIden)]
enum UserTags { Table, UserId, #[sea_orm(iden = "label")] Name }
fn up() {
    Table::create().table(UserTags::Table).col(ColumnDef::new(UserTags::UserId).integer()).col(string(UserTags::Name).default("x"))
        .foreign_key(ForeignKey::create().from(UserTags::Table, UserTags::UserId).to(User, user::Column::Id).on_delete(ForeignKeyAction::Cascade));
}
fn down() { Table::alter().table(Alias::new("posts")).drop_column(Alias::new("title")); }
async fn purge(db: &Db) { User::delete_many().exec(db).await; }`);
  expect(by).toMatchObject({
    up: 'w user_tags, w user_tags.label, w user_tags.user_id',
    down: 'w posts, w posts.title',
    purge: 'w posts!, w user_tags!, w users',
  });
});
