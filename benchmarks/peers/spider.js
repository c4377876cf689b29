// Crawls the address given with spider-rs, and prints each URL that it visited.
const { Website } = require("@spider-rs/spider-rs");

const site = new Website(process.argv[2]).withDelay(0).build();
site.crawl().then(() => console.log(site.getLinks().join("\n")));
