// TypeORM, Mongoose, Supabase and ClickHouse.
import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

/** Each access as `symbol reads table` or `symbol writes table.column`. */
async function accessesOf(dependency: string, files: Record<string, string>) {
  const project = await projectOf({
    'package.json': JSON.stringify({ dependencies: { [dependency]: '1' } }),
    ...files,
  });
  const { tables, unknowns } = await project.tables();
  const linesOf = (name, { readers, writers }) => [
    ...readers.map(({ symbol }) => `${symbol} reads ${name}`),
    ...writers.map(({ symbol }) => `${symbol} writes ${name}`),
  ];
  const accesses = tables.flatMap((table) => [
    ...linesOf(table.name, table),
    ...(table.columns ?? []).flatMap((column) => linesOf(`${table.name}.${column.name}`, column)),
  ]);
  return { accesses, unknowns, names: tables.map(({ name }) => name).sort() };
}

const including = (lines: string) => expect.arrayContaining(lines.split(/,\s+/));

test('TypeORM', async () => {
  const found = await accessesOf('typeorm', {
    'entities.ts': `import { BaseEntity, Column, Entity, JoinTable, ManyToMany, ManyToOne } from 'typeorm';
@Entity('users') export class User { @Column({ name: 'nick_name' }) nick: string; }
@Entity() export class Tag extends BaseEntity { @Column() label: string; }
@Entity() export class BlogPost {
  @Column() title: string;
  @ManyToOne(() => User, { onDelete: 'CASCADE' }) author: User;
  @ManyToMany(() => Tag) @JoinTable() tags: Tag[];
}`,
    'use.ts': `import { InjectRepository } from '@nestjs/typeorm';
import { EntityManager, QueryRunner, Repository, TableColumn } from 'typeorm';
import { BlogPost, Tag, User } from './entities';
export class Users {
  constructor(@InjectRepository(User) private store: Repository<User>) {}
  rename() { return this.store.update(1, { nick: 'a' }); }
}
export class Posts extends Repository<BlogPost> {
  byNick() { return this.find({ where: { author: { nick: 'a' } } }); }
  search() {
    const query = this.createQueryBuilder('p').leftJoin('p.tags', 't');
    query.andWhere('t.label = :title');
    return query.getMany();
  }
}
export const purge = (db) => db.createQueryBuilder().delete().from(User).execute();
export const add = (db) => db.getRepository(BlogPost).save({ title: 'a', tags: [] });
export const keep = (manager: EntityManager, one: User) => manager.save(one);
export async function touch() { const one = await Tag.findOneBy({ label: 'a' }); await one.save(); }
export const up = (queryRunner: QueryRunner) => queryRunner.addColumn('users', new TableColumn({ name: 'age' }));`,
  });
  expect(found).toMatchObject({ names: ['blog_post', 'blog_post_tags_tag', 'tag', 'users'], unknowns: [] });
  expect(found.accesses).toEqual(
    including(`Users.rename writes users.nick_name, Posts.byNick reads users.nick_name, Posts.search reads tag.label,
      Posts.search reads blog_post_tags_tag, purge writes users, purge writes blog_post, add writes blog_post.title,
      add writes blog_post_tags_tag, keep writes users, touch reads tag.label, touch writes tag`),
  );
  expect(found.accesses).not.toContain('Posts.search reads blog_post.title');
});

test('Mongoose', async () => {
  const found = await accessesOf('mongoose', {
    'models.ts': `import { model, Schema } from 'mongoose';
const personSchema = new Schema({ name: String, address: { city: String } });
export const Person = model('Person', personSchema);
export const Story = model('Story', new Schema({ author: { type: Schema.Types.ObjectId, ref: 'Person' } }));`,
    'cats.ts': `import { InjectModel, MongooseModule, Prop, Schema, SchemaFactory } from '@nestjs/mongoose';
import { Model } from 'mongoose';
@Schema() export class Cat { @Prop() age: number; }
export const feature = MongooseModule.forFeature([{ name: Cat.name, schema: SchemaFactory.createForClass(Cat) }]);
export class Cats {
  constructor(@InjectModel(Cat.name) private store: Model<Cat>) {}
  add() { return new this.store({ age: 1 }).save(); }
}`,
    'use.ts': `import { Person, Story } from './models';
export const move = () => Person.updateOne({ name: 'a' }, { $set: { 'address.city': 'b' } });
export const list = () => Story.find().populate('author');
export async function touch() { const one = await Story.findById(1).exec(); await one.save(); }`,
  });
  expect(found).toMatchObject({ names: ['cats', 'people', 'stories'], unknowns: [] });
  expect(found.accesses).toEqual(
    including(`move reads people.name, move writes people.address, list reads people, touch writes stories,
      Cats.add writes cats.age`),
  );
});

test('Supabase', async () => {
  const found = await accessesOf('@supabase/supabase-js', {
    'use.ts': `import { createClient } from '@supabase/supabase-js';
const client = createClient('', '');
export const list = () => client.from('posts').select('id, head:title, by:users!author_id(email)').eq('by.age', 1);
export const edit = () => client.from('posts').update({ title: 'a' }).eq('id', 1);
export const upload = () => client.storage.from('avatars').update('a.png', '');
const put = (table) => client.from(table).insert({});
export const track = () => put('events');`,
  });
  expect(found).toMatchObject({ names: ['events', 'posts', 'users'], unknowns: [] });
  expect(found.accesses).toEqual(
    including(`list reads posts.title, list reads users.email, list reads users.age, edit writes posts.title,
      edit reads posts.id, track writes events`),
  );
});

test('ClickHouse', async () => {
  const found = await accessesOf('@clickhouse/client', {
    'store.ts': `import { createClient } from '@clickhouse/client';
const client = createClient();
export const insert = (table, values) => client.insert({ table, values });
export const count = () => client.query({ query: 'SELECT count() FROM events' });`,
    'use.ts': "import { insert } from './store';\nexport const track = (rows) => insert('events', rows);",
  });
  expect(found).toEqual({ names: ['events'], unknowns: [], accesses: ['count reads events', 'track writes events'] });
});
