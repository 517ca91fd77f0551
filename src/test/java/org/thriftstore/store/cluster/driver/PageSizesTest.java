package org.thriftstore.store.cluster.driver;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class PageSizesTest {
  private static final int MEGABYTE = 1 << 20;

  private final PageSizes sizes = new PageSizes();

  @Test
  void pagesStartSmallAndGrowWithWhatATableHasShown() {
    assertEquals(32, sizes.firstPageRows(100));
    assertEquals(4, sizes.parallelReads(100));
    sizes.sawPage(32, 3200);
    assertEquals(101, sizes.firstPageRows(100));
    assertEquals(32, sizes.parallelReads(100));
    assertEquals(128, sizes.nextPageRows(32, 3200));
  }

  @Test
  void aLongReadStartsSmallWhateverOtherPartitionsHaveShown() {
    sizes.sawPage(5000, 500_000);

    assertEquals(32, sizes.firstPageRows(Integer.MAX_VALUE));
    assertEquals(1000, PageSizes.ofSmallRows().firstPageRows(Integer.MAX_VALUE));
  }

  @Test
  void largeRowsKeepEveryPageOfTheirTableSmall() {
    sizes.sawPage(1000, 100_000);
    sizes.sawRow(MEGABYTE);
    assertEquals(32, sizes.firstPageRows(Integer.MAX_VALUE));
    assertEquals(1, sizes.parallelReads(Integer.MAX_VALUE));
    assertEquals(4, sizes.nextPageRows(32, 32L * MEGABYTE));
    assertEquals(32, sizes.nextPageRows(32, 3200));
  }
}
