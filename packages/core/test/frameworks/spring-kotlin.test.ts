import { expect, test } from 'vitest';
import { projectOf } from '#test/project.js';
import { filesOf, tablesOf } from '../languages/support.js';

const FILES = filesOf(`
--- build.gradle.kts
plugins { id("org.springframework.boot") }
dependencies { implementation("org.springframework.boot:spring-boot-starter-data-jpa") }
--- src/main/kotlin/model.kt
package a
import jakarta.persistence.*
const val OWNERS = "owners"
@MappedSuperclass abstract class Base { @Id var id: Long? = null }
@Entity
@Table(name = OWNERS, indexes = [Index(columnList = "lastName")])
class Owner(
  var lastName: String,
  @field:Column(name = "tel") var phone: String? = null,
) : java.io.Serializable, Base() {
  @OneToMany(mappedBy = "owner", cascade = [CascadeType.ALL])
  val pets = mutableListOf<Pet>()
  val label: String get() = "$lastName's"
  companion object { val NOBODY = Owner("") }
}
@Entity class Pet(@ManyToOne(fetch = FetchType.LAZY) val owner: Owner) : Base()
--- src/main/kotlin/Owners.kt
package a
import org.springframework.data.jpa.repository.*
interface Owners : JpaRepository<Owner, Long> {
  fun existsByLastName(name: String): Boolean
  @Query("""SELECT p.id FROM Pet p""")
  fun petIds(): List<Long>
}
--- src/main/kotlin/OwnerController.kt
package a
import org.springframework.web.bind.annotation.*
import org.springframework.transaction.annotation.Transactional
@RestController
@RequestMapping(OwnerController.PATH)
class OwnerController(private val owners: Owners) {
  @DeleteMapping("/{id}") fun close(@PathVariable id: Long) = owners.deleteById(id)
  @Transactional
  @RequestMapping(path = ["/{id}/phone"], method = [RequestMethod.PUT])
  fun call(id: Long) { val owner = owners.findByIdOrNull(id) ?: return; owner.phone = "1" }
  companion object { const val PATH = "/owners" }
}
--- src/test/kotlin/OwnerTest.kt
package a
import org.springframework.test.web.servlet.*
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders.put
class OwnerTest(val mvc: MockMvc) {
  @Test fun closes() { mvc.delete("/owners/1").andExpect { } }
  @Test fun calls() { mvc.perform(put("/owners/{id}/phone", 1)) }
}
`);

test("a controller's routes, with MockMvc's requests in both styles", async () => {
  const { routes } = await (await projectOf(FILES)).routes();
  expect(
    routes.map(
      ({ method, path, handler, clients }) =>
        `${method} ${path} ${handler.symbol} ${clients.map(({ symbol }) => symbol)}`,
    ),
  ).toEqual([
    'DELETE /owners/{id} OwnerController.close OwnerTest.closes',
    'PUT /owners/{id}/phone OwnerController.call OwnerTest.calls',
  ]);
});

test('entities, repositories and assignments reach their tables', async () => {
  const project = await projectOf(FILES);
  const accesses = (await tablesOf(project)).map((line) => line.replace(/ \d+$/, ''));
  expect(accesses).toEqual(
    expect.arrayContaining([
      'OwnerController.close writes owners',
      'OwnerController.close writes pet',
      'OwnerController.call writes owners',
      'Owners.existsByLastName reads owners',
      'Owners.petIds reads pet',
    ]),
  );
  const [owners] = (await project.tables('owners')).tables;
  expect(owners.columns.map(({ name }) => name).sort()).toEqual(['id', 'last_name', 'tel']);
});
