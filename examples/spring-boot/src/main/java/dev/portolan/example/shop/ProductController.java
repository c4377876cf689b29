package dev.portolan.example.shop;

import dev.portolan.servlet.SitemapFilter;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The shop's own routes. */
@RestController
class ProductController {
    private final JdbcClient database;
    private final SitemapFilter sitemap;

    ProductController(JdbcClient database, SitemapFilter sitemap) {
        this.database = database;
        this.sitemap = sitemap;
    }

    @GetMapping(path = "/products/{id}", produces = MediaType.TEXT_PLAIN_VALUE)
    ResponseEntity<String> show(@PathVariable long id) {
        return ResponseEntity.of(database.sql("select name from product where id = ?")
                .param(id)
                .query(String.class)
                .optional());
    }

    @PostMapping("/products")
    void add(@RequestParam String name) {
        database.sql("insert into product (name) values (?)").param(name).update();
        sitemap.invalidate();
    }
}
