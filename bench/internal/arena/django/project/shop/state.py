from typing import Any

from django.contrib.auth.models import User
from oscar.apps.address.models import UserAddress
from oscar.apps.basket.models import Line
from oscar.apps.catalogue.models import Product
from oscar.apps.catalogue.reviews.models import ProductReview
from oscar.apps.customer.models import ProductAlert
from oscar.apps.order.models import Order
from oscar.apps.wishlists.models import WishList

from snapshot import fields, keyed, other_tables

DERIVED = ("search_text", "hash", "num_orders_as_shipping_address", "num_orders_as_billing_address")


def quantities(lines: Any) -> dict[str, int]:
    return keyed((line.product.title, line.quantity) for line in lines.select_related("product") if line.quantity)


def address(row: Any) -> dict[str, Any] | None:
    return row and fields(row, *DERIVED) | {"country": row.country_id}


def order(row: Order) -> dict[str, Any]:
    return {"status": row.status, "total": float(row.total_incl_tax), "lines": quantities(row.lines), "to": address(row.shipping_address)}


def read() -> dict[str, Any]:
    orders = Order.objects.select_related("shipping_address").order_by("pk")
    return {
        "basket": quantities(Line.objects.filter(basket__status="Open", basket__owner__username="robin")),
        "saved_for_later": quantities(Line.objects.filter(basket__status="Saved")),
        "wish_lists": keyed((w.name, {"visibility": w.visibility, "lines": quantities(w.lines)}) for w in WishList.objects.order_by("pk")),
        "addresses": keyed((a.line1, address(a)) for a in UserAddress.objects.order_by("pk")),
        "orders": keyed(("new" if o.basket_id else o.number, order(o)) for o in orders),
        "reviews": keyed((f"{r.user} on {r.product.title}", fields(r, "name", "email")) for r in ProductReview.objects.select_related("user", "product")),
        "alerts": keyed((a.product.title, a.status) for a in ProductAlert.objects.all()),
        "products": {p.title: fields(p, "rating") for p in Product.objects.all()},
        "users": {u.username: fields(u) for u in User.objects.all()},
        "other_tables": other_tables(
            "analytics", "communication", "basket", "order", "wishlists.wishlist", "wishlists.line", "address.useraddress",
            "reviews.productreview", "customer.productalert", "catalogue.product", "auth.user",
        ),
    }
