"""A shop of 126 products, with robin's orders, addresses, wish list and basket."""

import itertools
import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path

from django.contrib.auth.models import User
from django.contrib.sites.models import Site
from django.core.management import call_command
from oscar.apps.address.models import Country, UserAddress
from oscar.apps.basket.models import Basket
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product, ProductClass
from oscar.apps.catalogue.reviews.models import ProductReview
from oscar.apps.order.models import Order, ShippingAddress
from oscar.apps.partner.models import Partner
from oscar.apps.partner.strategy import Default
from oscar.apps.wishlists.models import WishList

import people

WARM_UP = ["/", "/catalogue/category/kitchen_1/", "/catalogue/alder-steel-kettle_1/", "/basket/", "/accounts/orders/", "/search/?q=kettle"]

MAKERS = ["Alder", "Brixham", "Corvo", "Dunlin", "Eskdale", "Fennel", "Garnet", "Halden", "Islay"]
# Each category's noun, kinds, count, and range of prices in pounds.
CATEGORIES = {
    "Kitchen > Kettles": ("Kettle", ["Steel", "Glass", "Travel"], 27, 14, 90),
    "Kitchen > Pans": ("Pan", ["Frying", "Milk"], 16, 9, 70),
    "Garden > Tools": ("Spade", ["Border", "Digging", "Folding"], 24, 11, 60),
    "Garden > Planters": ("Planter", ["Clay", "Zinc"], 12, 5, 45),
    "Camping > Lamps": ("Lamp", ["Head", "Storm", "Solar", "Pocket"], 33, 6, 55),
    "Camping > Tents": ("Tent", ["Dome", "Tunnel"], 14, 60, 420),
}
# By score.
OPINIONS = {
    1: [("Broke in a week", "It stopped working after six days."), ("Avoid", "The lid leaks all over the place.")],
    2: [("Disappointing", "Smaller than it looks, and the handle gets hot."), ("Not great", "It arrived scratched.")],
    3: [("Does the job", "Nothing special, but fair for the money."), ("Average", "Heavier than I expected.")],
    4: [("Good buy", "Well made, and it came quickly."), ("Pleased", "I use it every day.")],
    5: [("Excellent", "The best that I have owned."), ("Love it", "I bought a second as a present.")],
}
REVIEWED = {"Alder Steel Kettle": 26, "Corvo Storm Lamp": 9, "Dunlin Dome Tent": 6, "Fennel Frying Pan": 4}
ADDRESSES = [
    {"first_name": "Robin", "last_name": "Ashby", "line1": "14 Quay Street", "line4": "Whitby", "postcode": "YO21 1DN", "country_id": "GB"},
    {"first_name": "Robin", "last_name": "Ashby", "line1": "Unit 6, Ropery Yard", "line4": "Hull", "postcode": "HU1 2PS", "country_id": "GB"},
    {"first_name": "Maud", "last_name": "Ashby", "line1": "3 Orchard Close", "line4": "Ludlow", "postcode": "SY8 1AA", "country_id": "GB"},
]

dice = random.Random(19)


def seed() -> None:
    Path("media").mkdir()
    Path("media/placeholder.jpg").touch()
    Site.objects.update(name="Harbor Stores")
    for code, name in {"GB": "United Kingdom", "IE": "Ireland", "FR": "France"}.items():
        Country.objects.create(iso_3166_1_a2=code, printable_name=name, name=name, is_shipping_country=True)
    users = people.create()
    robin = users.pop("robin")
    products = catalogue()
    reviews(products, list(users.values()))
    orders(robin, list(products.values()))
    for i, address in enumerate(ADDRESSES):
        UserAddress.objects.create(user=robin, is_default_for_shipping=i == 0, **address)
    wishes = WishList.objects.create(owner=robin, name="Birthday")
    for title in ["Corvo Storm Lamp", "Islay Dome Tent", "Brixham Milk Pan"]:
        wishes.add(products[title])
    basket = Basket.objects.create(owner=robin)
    basket.strategy = Default()
    basket.add_product(products["Eskdale Clay Planter"], 3)
    basket.add_product(products["Garnet Head Lamp"], 1)
    call_command("update_index", verbosity=0)


def catalogue() -> dict[str, Product]:
    goods, partner = ProductClass.objects.create(name="Goods"), Partner.objects.create(name="Harbor Stores")
    products: dict[str, Product] = {}
    for breadcrumbs, (noun, kinds, count, low, high) in CATEGORIES.items():
        category = create_from_breadcrumbs(breadcrumbs)
        prices = dice.sample(range(low * 100 + 9, high * 100, 10), count)
        for (kind, maker), pence in zip(itertools.product(kinds, MAKERS), prices):
            upc = str(50400 + 7 * len(products))
            about = f"A {kind.lower()} {noun.lower()} by {maker}. It weighs {dice.randrange(200, 2400, 10)} g, and is guaranteed for {dice.randint(2, 9)} years."
            product = Product.objects.create(title=f"{maker} {kind} {noun}", upc=upc, description=about, product_class=goods)
            product.categories.add(category)
            sold_out = len(products) % 9 == 5 and pence != min(prices)
            product.stockrecords.create(partner=partner, partner_sku=upc, price=Decimal(pence) / 100, num_in_stock=0 if sold_out else dice.randint(8, 60))
            products[product.title] = product
    return products


def reviews(products: dict[str, Product], customers: list[User]) -> None:
    for title, count in REVIEWED.items():
        for customer in dice.sample(customers, count):
            score = dice.choice([1, 2, 3, 4, 4, 5, 5])
            heading, body = dice.choice(OPINIONS[score])
            ProductReview.objects.create(product=products[title], user=customer, score=score, title=heading, body=body, status=ProductReview.APPROVED)


def orders(robin: User, products: list[Product]) -> None:
    placed = datetime(2024, 1, 9, 11, tzinfo=UTC)
    for i in range(27):
        placed += timedelta(days=dice.randint(9, 38))
        status = "Pending" if i > 24 else dice.choice(["Complete"] * 4 + ["Cancelled"])
        lines = [(product, product.stockrecords.get(), dice.randint(1, 3)) for product in dice.sample(products, dice.randint(1, 3))]
        total = sum(stock.price * quantity for _, stock, quantity in lines)
        order = Order.objects.create(
            number=str(70110 + 13 * i), user=robin, site_id=1, status=status, date_placed=placed, total_incl_tax=total, total_excl_tax=total,
            shipping_method="Free shipping", shipping_address=ShippingAddress.objects.create(**dice.choice(ADDRESSES)),
        )
        for product, stock, quantity in lines:
            prices = {f"{name}_{tax}_tax": stock.price * times for tax in ("incl", "excl") for name, times in [("unit_price", 1), ("line_price", quantity), ("line_price_before_discounts", quantity)]}
            order.lines.create(product=product, stockrecord=stock, title=product.title, upc=product.upc, partner_sku=product.upc, quantity=quantity, num_allocated=0, **prices)
