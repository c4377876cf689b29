package dev.portolan.example.shop;

import dev.portolan.protocol.entry.Entry;
import dev.portolan.servlet.Entries;
import dev.portolan.servlet.EntrySupplier;
import java.time.Instant;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Lists the shop's pages for the sitemap. */
@Component
class ProductPages implements EntrySupplier {
    record Product(long id, Instant updated) {}

    private final String baseUrl;
    private final JdbcClient database;

    ProductPages(@Value("${shop.base-url}") String baseUrl, JdbcClient database) {
        this.baseUrl = baseUrl;
        this.database = database;
    }

    @Override
    @Transactional(readOnly = true)
    public void supply(Entries entries) {
        entries.addAll(
                database.sql("select id, updated from product").query(Product.class).stream(),
                product -> Entry.of(baseUrl + "/products/" + product.id()).withLastmod(product.updated()));
    }
}
