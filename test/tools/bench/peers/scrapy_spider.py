"""Follows the links and assets under one URL. Usage: python3 scrapy_spider.py URL"""
import re
import sys

from scrapy.crawler import CrawlerProcess
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule

URL = sys.argv[1]


class SiteSpider(CrawlSpider):
    name = "site"
    start_urls = [URL]
    rules = [
        Rule(
            LinkExtractor(
                allow="^" + re.escape(URL),
                tags=("a", "link", "script", "img"),
                attrs=("href", "src"),
                deny_extensions=(),
            )
        )
    ]


process = CrawlerProcess(
    {
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "CONCURRENT_REQUESTS": 16,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
        "CLOSESPIDER_TIMEOUT": 900,
    }
)
process.crawl(SiteSpider)
process.start()
