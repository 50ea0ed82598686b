import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';

const java = (code: string) => `package a;
import jakarta.persistence.*;
import java.util.*;
import org.springframework.data.jpa.repository.*;
import org.springframework.transaction.annotation.Transactional;
${code}`;

const FILES = {
  'pom.xml': '<project><artifactId>spring-boot-starter-data-jpa</artifactId></project>',
  'a/Base.java': java('@MappedSuperclass public class Base { @Id Long id; }'),
  'a/Address.java': java('@Embeddable public class Address { String zipCode; String city; }'),
  'a/Owner.java': java(`@Entity @Table(name = Owner.TABLE, indexes = @Index(columnList = "lastName desc"))
public class Owner extends Base {
  static final String TABLE = "owners";
  String lastName;
  @Column(name = "tel") String phone;
  @Transient String note;
  @AttributeOverride(name = "city", column = @Column(name = "town")) Address home;
  @OneToMany(mappedBy = "owner", cascade = CascadeType.ALL) List<Pet> pets = new ArrayList<>();
  void setPhone(String phone) { this.phone = phone; }
}`),
  'a/Pet.java': java(`@Entity public class Pet extends Base {
  String name;
  @ManyToOne(fetch = FetchType.LAZY) Owner owner;
  @ManyToMany Set<PetType> types;
}`),
  'a/Dog.java': java('@Entity public class Dog extends Pet { int barks; }'),
  'a/PetType.java': java('@Entity public class PetType extends Base { String label; }'),
  'a/Store.java': java('public interface Store<T> extends JpaRepository<T, Long> {}'),
  'a/Owners.java': java(`public interface Owners extends Store<Owner> {
  boolean existsByHomeCityAndLastNameIgnoreCase(String city, String name);
  @Modifying @Query("update Owner o set o.phone = null where o.lastName = ?1") void forget(String name);
  @Query(value = "SELECT tel FROM owners", nativeQuery = true) List<String> phones();
}`),
  'a/Pets.java': java(`public interface Pets extends JpaRepository<Pet, Long> {
  long countByOwner_PhoneNotNull();
  @Query("SELECT t.label FROM Pet p JOIN p.types t ORDER BY p.name") List<String> labels();
  @Query("SELECT t FROM PetType t") List<PetType> types();
}`),
  'a/Clinic.java': java(`public class Clinic {
  Owners owners;
  EntityManager em;
  void close(Long id) { owners.deleteById(id); }
  void register(Owner owner) { this.owners.save(owner); }
  @Transactional void call(Long id) { Owner owner = owners.findById(id).orElseThrow(); owner.setPhone("1"); }
  void preview(Long id) { owners.findById(id).get().setPhone("1"); }
  void adopt() { em.persist(new Dog()); }
  void loud() { em.createQuery("select d.barks from Dog d").getResultList(); }
}`),
};

/** Each access as `symbol verb what`, with `~` for a cascade. */
async function accessesIn(files: Record<string, string>) {
  const answer = await (await projectOf(files)).tables();
  const linesOf = (name: string, { readers, writers }) => [
    ...readers.map(({ symbol }) => `${symbol} reads ${name}`),
    ...writers.map(({ symbol, cascade }) => `${symbol} writes ${name}${cascade ? '~' : ''}`),
  ];
  const lines = answer.tables.flatMap((table) => [
    ...linesOf(table.name, table),
    ...(table.columns ?? []).flatMap((column) => linesOf(`${table.name}.${column.name}`, column)),
  ]);
  const of = (symbol: string) =>
    [...new Set(lines)]
      .flatMap((line) => (line.startsWith(`${symbol} `) ? line.slice(symbol.length + 1) : []))
      .sort()
      .join(', ');
  return { ...answer, of };
}

test('entities give tables and columns by the rules of Spring Boot, and JPQL invents none', async () => {
  const { tables, complete } = await accessesIn(FILES);
  expect(
    Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map((one) => one.name).join(' ')])),
  ).toEqual({
    owners: 'id last_name tel town zip_code',
    pet: 'barks id name owner_id',
    pet_type: 'id label',
    pet_types: 'pet_id types_id',
  });
  expect(complete).toBe(true);
});

test('without Spring Boot, names stay as they are', async () => {
  const { tables } = await accessesIn({ 'a/PetType.java': java('@Entity class PetType { @Id Long typeId; }') });
  expect(tables).toMatchObject([{ name: 'pettype', columns: [{ name: 'typeId' }] }]);
});

test('repositories and the entity manager name what they touch', async () => {
  const { of } = await accessesIn(FILES);
  expect(of('Owners.existsByHomeCityAndLastNameIgnoreCase')).toBe(
    'reads owners, reads owners.last_name, reads owners.town',
  );
  expect(of('Owners.forget')).toBe('reads owners.last_name, writes owners, writes owners.tel');
  expect(of('Owners.phones')).toBe('reads owners, reads owners.tel');
  expect(of('Pets.countByOwner_PhoneNotNull')).toBe('reads owners, reads owners.tel, reads pet, reads pet.owner_id');
  expect(of('Pets.labels')).toBe('reads pet, reads pet.name, reads pet_type, reads pet_type.label, reads pet_types');
  expect(of('Clinic.close')).toBe('reads owners.id, writes owners, writes pet_types~, writes pet~');
  expect(of('Clinic.register')).toBe('writes owners, writes pet~');
  expect(of('Clinic.call')).toBe('reads owners, reads owners.id, writes owners, writes owners.tel');
  expect(of('Clinic.preview')).toBe('reads owners, reads owners.id');
  expect(of('Clinic.adopt')).toBe('writes pet, writes pet_types');
  expect(of('Clinic.loud')).toBe('reads pet, reads pet.barks');
});

test.each([
  'class Any<T> { EntityManager em; void put(T row) { em.persist(row); } }',
  'class Any<T> { JpaRepository<T, Long> rows; void clear() { rows.deleteAll(); } }',
  'class Any { EntityManager em; void run(String text) { em.createQuery(text); } }',
])('an entity that is not known leaves the answer open: %s', async (code) => {
  const { unknowns } = await accessesIn({ ...FILES, 'a/Any.java': java(code) });
  expect(unknowns).toMatchObject([{ path: 'a/Any.java', code: 'unknown_model' }]);
});

test('a file that is cut short anywhere is still read', async () => {
  const text = FILES['a/Owner.java'];
  const cuts = Array.from({ length: 40 }, (_, at) => [`b${at}/Owner.java`, text.slice(0, 170 + at * 11)]);
  const { of } = await accessesIn({ ...FILES, ...Object.fromEntries(cuts) });
  expect(of('Owners.phones')).toContain('owners.tel');
});
