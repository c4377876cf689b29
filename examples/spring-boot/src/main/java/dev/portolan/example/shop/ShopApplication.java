package dev.portolan.example.shop;

import dev.portolan.servlet.SitemapFilter;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

@SpringBootApplication
public class ShopApplication {
    public static void main(String[] args) {
        SpringApplication.run(ShopApplication.class, args);
    }

    @Bean
    SitemapFilter sitemap(@Value("${shop.base-url}") String baseUrl, ProductPages pages) {
        return SitemapFilter.of(baseUrl, pages);
    }
}
