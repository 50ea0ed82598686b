import { describe, expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const MODELS = `import sqlalchemy as sa
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
class Base(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)
class Stamped:
    created = sa.Column('created_at', sa.DateTime)
memberships = sa.Table('memberships', Base.metadata,
    sa.Column('user_id', sa.ForeignKey('users.id')), sa.Column('team_id', sa.ForeignKey('teams.id')))
class Team(Base):
    __tablename__ = 'teams'
class User(Base, Stamped):
    __tablename__ = 'users'
    __table_args__ = (sa.Index('by_nick', 'nick_name'),)
    nick: Mapped[str] = mapped_column('nick_name')
    age: Mapped[int]
    owned = {'cascade': 'all, delete-orphan'}
    posts: Mapped[list['Post']] = relationship(**owned)
    notes = relationship('Note')
    teams = relationship(Team, secondary=memberships)
class Post(Base):
    __tablename__ = 'posts'
    user_id = mapped_column(sa.ForeignKey('users.id'))
    user: Mapped[User] = relationship()
class Note(Base):
    __tablename__ = 'notes'
    user_id = mapped_column(sa.ForeignKey('users.id'))
class Like(Base):
    __tablename__ = 'likes'
    post_id = mapped_column(sa.ForeignKey('posts.id', ondelete='CASCADE'))
`;
const using = (code: string) =>
  `from sqlalchemy import delete, func, insert, select, update\nfrom models import *\n${code}\n`;
const open = (code: string, more = {}) => projectOf({ 'models.py': MODELS, 'use.py': using(code), ...more });

const names = (sites) => [...new Set(sites.map(({ symbol, possible }) => `${symbol}${possible ? '?' : ''}`))].sort();

async function writersOf(project) {
  const { tables } = await project.tables();
  return Object.fromEntries(
    tables.filter(({ writers }) => writers.length > 0).map(({ name, writers }) => [name, names(writers)]),
  );
}

async function columnOf(project, table: string, column: string) {
  const { tables } = await project.tables(table);
  const { readers, writers } = tables[0].columns.find(({ name }) => name === column);
  return { readers: names(readers), writers: names(writers) };
}

describe('SQLAlchemy', () => {
  test('a table has the columns of its bases and mixins, as the database spells them', async () => {
    const { tables } = await (await open('')).tables('users');
    expect(tables[0].columns.map(({ name }) => name).sort()).toEqual(['age', 'created_at', 'id', 'nick_name']);
  });

  test('a column is read and written by the code that names it', async () => {
    const project = await open(`
def compares(session): return session.scalars(select(User).where(User.nick == 'a'))
def counts(session): return session.scalar(select(func.count(User.nick)))
def later(session):
    query = session.query(User)
    query = query.order_by(User.age)
    return query.filter_by(nick='a').all()
def joins(session): return session.query(Post).join(User).filter_by(nick='a')
def whole(session): return session.get(User, 1)
def values(session): session.execute(update(User).values(nick='b'))
def bulk(session): session.query(User).update({User.nick: 'b'})
def makes(session): session.add(User(nick='a'))
def ages(session): session.execute(update(User).values(age=1))
def changes(session):
    for user in session.execute(select(User)).scalars().all():
        user.nick = 'c'
    session.commit()`);
    expect(await columnOf(project, 'users', 'nick_name')).toEqual({
      readers: ['compares', 'counts', 'joins', 'later'],
      writers: ['bulk', 'changes', 'makes', 'values'],
    });
  });

  test('a delete writes what the ORM and the database take along', async () => {
    const project = await open('def purge(session, user: User): session.delete(user)');
    expect(Object.keys(await writersOf(project)).sort()).toEqual(['likes', 'memberships', 'notes', 'posts', 'users']);
  });

  test('a change to a relationship writes the table that holds the key', async () => {
    const project = await open(`
def enrol(session, user: User, team):
    user.teams.append(team)
    session.commit()
def move(session, post: Post, user):
    post.user = user
    session.commit()
def core(session): session.execute(memberships.insert().values(user_id=1))`);
    expect(await writersOf(project)).toEqual({ memberships: ['core', 'enrol'], posts: ['move'] });
  });

  test('what types do not settle is possible, or else said to be unknown', async () => {
    const project = await open(`
def named(session, team): session.add(team)
def uncommitted(note: Note): note.user_id = 1
def other(seen, client, user: User):
    seen.add(user)
    client.delete('/users')`);
    expect(await writersOf(project)).toEqual({ teams: ['named?'], notes: ['uncommitted?'] });
    expect((await project.tables()).complete).toBe(true);
    expect((await (await open('def save(session, thing): session.add(thing)')).tables()).complete).toBe(false);
  });

  test('a generic repository may write each model that it is given', async () => {
    const project = await open(
      `
class Repository:
    def __init__(self, session, model):
        self.session, self.model = session, model
    def create(self, data):
        self.session.add(self.model(**data))
class Notes(Repository):
    def touch(self, id):
        self.find(id).user_id = 1
        self.session.commit()`,
      { 'wiring.py': 'from use import *\nteams = Repository(None, Team)\nnotes = Notes(None, model=Note)\n' },
    );
    expect(await writersOf(project)).toEqual({
      teams: ['Repository.create?'],
      notes: ['Notes.touch?', 'Repository.create?'],
    });
  });

  test('a table from the metadata is the one named, or else may be any', async () => {
    const project = await open(`
def some(db):
    for name in ['notes', 'likes']:
        db.execute(delete(Base.metadata.tables[name]))
def every(db):
    for table in reversed(Base.metadata.sorted_tables):
        db.execute(table.delete())`);
    expect(await writersOf(project)).toMatchObject({ notes: ['every?', 'some'], teams: ['every?'] });
  });

  test('names by a base’s rule, and a model behind a property', async () => {
    const project = await projectOf({
      'app.py': `from sqlalchemy.orm import DeclarativeBase, Mapped, declared_attr
class Base(DeclarativeBase):
    @declared_attr.directive
    def __tablename__(cls): return to_snake(cls.__name__)
class FlowRun(Base):
    id: Mapped[int]
class Event(Base):
    @declared_attr.directive
    def __tablename__(cls): return 'events'
class Database:
    @property
    def Run(self) -> type[FlowRun]: return FlowRun
def start(db: Database): return db.queries.insert(db.Run).values(id=1)
def log(session): session.add(Event())
`,
    });
    expect(await writersOf(project)).toEqual({ flow_run: ['start'], events: ['log'] });
  });

  test("a listener runs for its model's users", async () => {
    const project = await open('def add(session): session.add(Team())', {
      'events.py': `from sqlalchemy import event\nfrom models import Team\n@event.listens_for(Team, 'before_insert')\ndef stamp(*_): pass\n`,
    });
    const { dependents } = await project.blast('events.py#stamp');
    expect(dependents.map(({ path }) => path)).toContain('use.py');
  });

  test('SQLModel', async () => {
    const project = await projectOf({
      'app.py': `from typing import Annotated
from sqlmodel import Field, SQLModel, Session, select
class Named(SQLModel):
    title: str
class Item(Named, table=True):
    id: int = Field(primary_key=True)
Current = Annotated[Item, 'current']
def validated(s: Session, data): s.add(Item.model_validate(data))
def aliased(s: Session, x: Current): s.delete(x)
def changed(s: Session):
    x = s.exec(select(Item)).first()
    x.title = 'a'
    s.commit()
def many(s: Session): s.add_all([Item(id=i) for i in range(3)])
def form(s: Session, x: Named):
    x.title = 'a'
    s.commit()
`,
    });
    expect(await writersOf(project)).toEqual({ item: ['aliased', 'changed', 'many', 'validated'] });
    expect((await columnOf(project, 'item', 'title')).writers).toEqual(['changed']);
  });

  test('Flask-SQLAlchemy', async () => {
    const project = await projectOf({
      'app.py': `from flask_sqlalchemy import SQLAlchemy
db = SQLAlchemy()
class Saved(db.Model):
    __abstract__ = True
    def save(self): db.session.add(self)
class UserProfile(Saved):
    bio = db.Column(db.Text)
class BlogPost(db.Model):
    id = db.Column(db.Integer, primary_key=True)
def find(): return UserProfile.query.filter_by(bio='').first()
def purge(): BlogPost.query.filter_by(id=1).delete()
`,
    });
    expect(await writersOf(project)).toEqual({ user_profile: ['Saved.save?'], blog_post: ['purge'] });
    expect((await columnOf(project, 'user_profile', 'bio')).readers).toEqual(['find']);
  });
});

describe('Alembic', () => {
  const reachedBy = async (code: string) => {
    const project = await projectOf({
      'models.py': MODELS,
      'nicks.py': using('def nicks(session): return session.scalars(select(User.nick))'),
      'ages.py': using('def ages(session): return session.scalars(select(User.age))'),
      'alembic/versions/a1.py': `import sqlalchemy as sa\nfrom alembic import op\ndef upgrade():\n    ${code}\n`,
    });
    const { dependents } = await project.blast('alembic/versions/a1.py');
    return dependents.map(({ path }) => path).filter((path) => path !== 'models.py');
  };

  test.each([
    "op.drop_column('users', 'nick_name')",
    "op.alter_column(table_name='users', column_name='nick_name', new_column_name='alias')",
    "op.add_column('users', sa.Column('nick_name', sa.Text()))",
    "with op.batch_alter_table('users', schema=None) as batch:\n        batch.alter_column('nick_name', nullable=False)",
    "for table in ['users', 'teams']:\n        op.drop_column(table, 'nick_name')",
  ])('%s reaches the users of that column alone', async (code) => {
    expect(await reachedBy(code)).toEqual(['nicks.py']);
  });

  test('a dropped table reaches all its users', async () => {
    expect((await reachedBy("op.drop_table('users')")).sort()).toEqual(['ages.py', 'nicks.py']);
  });

  test('a key that a migration declares cascades', async () => {
    const project = await open('def purge(session): session.execute(delete(Team))', {
      'alembic/versions/a1.py': `import sqlalchemy as sa
from alembic import op
def upgrade():
    op.create_table('badges', sa.Column('team_id', sa.Integer()),
        sa.ForeignKeyConstraint(['team_id'], ['teams.id'], ondelete='CASCADE'))
`,
    });
    expect((await writersOf(project)).badges).toContain('purge');
  });
});
