import { expect, test } from 'vitest';
import { writeFiles } from '#test/folders.js';
import { accessesIn } from '#test/table-lines.js';

const SCHEMA = `diesel::table! {
    use diesel::sql_types::*;
    users (id) {
        id -> Int4,
        email -> Text,
        #[sql_name = "type"]
        kind -> Nullable<Text>,
    }
}
table! { posts { id -> Int4, user_id -> Int4, title -> Text, } }
diesel::joinable!(posts -> users (user_id));
`;

const using = (code: string) =>
  accessesIn({
    'Cargo.toml': '[package]\nname = "app"\nedition = "2021"\n[dependencies]\ndiesel = "2"\n',
    'src/lib.rs': 'mod models;\nmod schema;\nmod store;\n',
    'src/schema.rs': SCHEMA,
    'src/models.rs': `use crate::schema::*;
#[derive(Queryable, Identifiable)]
pub struct User { pub id: i32, pub email: String }
#[cfg_attr(feature = "db", derive(Insertable), diesel(table_name = crate::schema::posts))]
pub struct Draft {
    #[diesel(column_name = title)]
    pub heading: String,
}
pub struct Post { pub id: i32 }
`,
    'src/store.rs': `use diesel::prelude::*;\nuse crate::{models::*, schema::{posts, users as people}};\n${code}\n`,
  });

test('tables come from the macro, and rows from derives', async () => {
  const { by, columns } = await using('');
  expect(columns).toEqual({ posts: 'id title user_id', users: 'email id type' });
  expect(by).toEqual({ '': 'd posts, d users', User: 'd users', Draft: 'd posts' });
});

test('paths and dsl names are reads, and variables of the same name are not', async () => {
  const { by } = await using(`fn by_path(c: &mut C) { people::table.filter(people::kind.eq("a")).load::<User>(c); }
fn by_dsl(c: &mut C) { use crate::schema::users::dsl::*; users.find(1).select(email).first(c); }
fn joined(c: &mut C) { people::table.inner_join(posts::table).count().get_result(c); }
fn unrelated(posts: Vec<Post>, email: &str) { println!("{}", posts.len() + email.len()); }`);
  expect(by).toMatchObject({
    by_path: 'r users, r users.type',
    by_dsl: 'r users, r users.email, r users.id',
    joined: 'r posts, r posts.user_id, r users',
  });
  expect(by.unrelated).toBeUndefined();
});

test('writes name the columns that they set', async () => {
  const { by, unknowns } =
    await using(`fn add(c: &mut C, draft: &Draft) { diesel::insert_into(posts::table).values(draft).execute(c); }
fn rename(c: &mut C) {
    let target = posts::table.filter(posts::id.eq(1));
    let changes = (posts::title.eq("a"), posts::user_id.eq(2));
    diesel::update(target).set(changes).execute(c);
}
fn remove(c: &mut C, user: &User) { diesel::delete(user).execute(c); }
fn anywhere<T>(c: &mut C, table: T) { diesel::delete(table).execute(c); }`);
  expect(by).toMatchObject({
    add: 'w posts, w posts.title',
    rename: 'r posts.id, w posts, w posts.title, w posts.user_id',
    remove: 'w users',
  });
  expect(unknowns).toEqual(['unknown_model']);
});

test('an edit to the schema is seen by the files that use it', async () => {
  const { project } = await using('fn kinds(c: &mut C) { people::table.select(people::kind).load(c); }');
  writeFiles(project.root, { 'src/schema.rs': SCHEMA.replace('"type"', '"category"') });
  const { tables } = await project.tables('users');
  expect(tables[0].columns.find(({ name }) => name === 'category').readers).toMatchObject([{ symbol: 'kinds' }]);
});
