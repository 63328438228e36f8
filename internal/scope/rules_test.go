package scope

import (
	"strings"
	"testing"

	"github.com/crawlgauge/crawlgauge/internal/page"
	"github.com/crawlgauge/crawlgauge/internal/weburl"
)

func TestVerdictsNameTheDecidingSetting(t *testing.T) {
	asPage, asResource, asExternal, analyzes := (*Scope).Page, (*Scope).Resource, (*Scope).External, (*Scope).Analyzes
	for _, c := range []struct {
		flags string
		judge rule
		url   string
		want  Verdict
	}{
		{"--exclude /cart", asPage, "/cart/view", Verdict{page.ExcludedURL, "--exclude /cart"}},
		{"--exclude /cart", asPage, "/shoes", Verdict{}},
		{"--subdomains --exclude m.shop.test", asPage, "https://m.shop.test/", Verdict{page.ExcludedURL, "--exclude m.shop.test"}},
		{"--exclude-param sort*", asPage, "/a?x=1&SortBy=2", Verdict{page.ExcludedParam, "--exclude-param sort*"}},
		{"--exclude /a --exclude-param x", asPage, "/a?x=1", Verdict{page.ExcludedURL, "--exclude /a"}},
		{"--include /blog", asPage, "/shoes", Verdict{page.ExcludedURL, "matches no --include (/blog)"}},
		{"--include /blog", asPage, "/blog/a", Verdict{}},
		{"--include /blog", asPage, "/", Verdict{}},
		{"--include /blog --subdomains", asPage, "https://m.shop.test/", Verdict{page.ExcludedURL, "matches no --include (/blog)"}},
		{"--include /blog --exclude /blog/tag", asPage, "/blog/tag/a", Verdict{page.ExcludedURL, "--exclude /blog/tag"}},
		{"--ignore actions", asPage, "/logout", Verdict{}},
		{"", asPage, "/shop/bag/clear/", Verdict{}},
		{"", asPage, "/products/basket/empty", Verdict{}},
		{"--start /logout", asPage, "/logout", Verdict{}},
		{"", asPage, "/a/a/a/a/", Verdict{page.InTrap, "--trap-repeats 3"}},

		{"--include /blog --start /blog --under-start", asResource, "/img/a.png", Verdict{}},
		{"--exclude *.png$", asResource, "/img/a.png", Verdict{page.ExcludedURL, "--exclude *.png$"}},
		{"--no-resources", asResource, "/a.js", Verdict{page.NotChecked, "--no-resources"}},
		{"--no-resources --scan js", asResource, "/a.js?v=1", Verdict{}},
		{"--no-resources --scan js", asResource, "/a.css", Verdict{page.NotChecked, "--no-resources"}},
		{"--resource-host cdn.test", asResource, "https://cdn.test/a.js", Verdict{}},
		{"", asResource, "https://cdn.test/a.js", Verdict{page.NotChecked, "no --check-external"}},

		{"", asExternal, "https://other.test/", Verdict{page.NotChecked, "no --check-external"}},
		{"--check-external --include /blog", asExternal, "https://other.test/", Verdict{}},
		{"--check-external --exclude other.test", asExternal, "https://other.test/", Verdict{page.ExcludedURL, "--exclude other.test"}},

		{"--no-analyze /forum", analyzes, "/forum/1", Verdict{page.NotAnalyzed, "--no-analyze /forum"}},
		{"--no-analyze /forum", analyzes, "/shoes", Verdict{}},
		{"--no-analyze /forum --hide /forum", asPage, "/forum/1", Verdict{}},
	} {
		if got := c.judge(scopeOf(t, shop+" "+c.flags), at(t, c.url)); got != c.want {
			t.Errorf("%s with %q: got %+v, want %+v", c.url, c.flags, got, c.want)
		}
	}
}

func TestUnderStartGoesByTheEntryAfterItsRedirects(t *testing.T) {
	for _, c := range []struct{ entry, inside, outside string }{
		{"/de", "/de /de/ /de/a/b /de?x=1 http://www.shop.test/de/a", "/design /en/de/ https://m.shop.test/de/a"},
		{"/de/", "/de /de/a", "/de.html"},
		{"/de/index.html", "/de/ /de/a.html", "/index.html"},
		{"/de;jsessionid=a.b", "/de/a", "/en"},
		{"/index.php?lang=de", "/a /b/c", "https://m.shop.test/a"},
	} {
		s := New(build(t, shop+" --under-start --subdomains"), at(t, c.entry))
		for url := range strings.FieldsSeq(c.inside) {
			if v := s.Page(at(t, url)); v.Reason != "" {
				t.Errorf("from %s, %s is refused: %+v", c.entry, url, v)
			}
		}
		for url := range strings.FieldsSeq(c.outside) {
			if v := s.Page(at(t, url)); v.Reason != page.OutsideStart {
				t.Errorf("from %s, %s gets %+v", c.entry, url, v)
			}
		}
	}
}

func TestTheWayToTheEntryPageIsOpen(t *testing.T) {
	s := New(build(t, "http://shop.test --under-start --include /de/blog"), at(t, "https://www.shop.test/de/"))
	for _, u := range []weburl.URL{"http://shop.test/", "https://shop.test/", "https://www.shop.test/", "https://www.shop.test/de/"} {
		if v := s.Page(u); v.Reason != "" {
			t.Errorf("%s is refused: %+v", u, v)
		}
	}
	excluded := at(t, "/login")
	if v := New(build(t, shop+" --exclude /login"), excluded).Page(excluded); v.Reason != page.ExcludedURL {
		t.Errorf("an excluded entry page gets %+v", v)
	}
}

func TestActionsAreSkipped(t *testing.T) {
	s := scopeOf(t, shop+" --check-external")
	for url := range strings.FieldsSeq(`
		/?add-to-cart=7 /shop/boots/?add_to_wishlist=7 /basket/?remove_item=ab12&_wpnonce=1 /tas/?undo_item=ab12 /?wc-ajax=add_to_cart
		/my-account/customer-logout/ /blog/wp-login.php?action=logout /?action=yith-woocompare-add-product&id=7
		/checkout/cart/add/uenc/aHR0/product/7/ /wishlist/index/add/product/7/ /catalog/product_compare/add/product/7/
		/checkout/cart/delete/id/3/ /customer/account/logout/
		/cart/add?id=7 /cart/change?line=1&quantity=0 /cart/clear /bag/add/7 /bag?action=clear /cart/7:1,8:2 /account/logout
		/cart?add=1&id_product=7 /panier?delete=1&id_product=7 /index.php?controller=cart&add=1 /?mylogout=
		/checkout/line-item/add /checkout/addArticle/sAdd/SW1 /note/add/ordernumber/SW1 /compare/add_article/articleID/7
		/index.php?route=checkout/cart/add /index.php?route=account/wishlist.add /index.php?route=product/compare/add
		/index.php?route=account/logout /cart.php?action=add&product_id=7 /index.php?cl=details&fnc=tobasket
		/index.php?action=buy_now&products_id=7 /index.php?option=com_users&task=user.logout /ucp.php?mode=logout
		/wishlist/add/7 /wishlist/7/remove /logout /Logout.aspx /users/sign_out /logout;jsessionid=1 /p/7/add-to-cart /item?action=delete
		/warenkorb/hinzufügen/7 /merkzettel/entfernen/7 /abmelden /de-at/abmelden /mein-konto/abmelden /in-den-warenkorb/7
		/winkelwagen/toevoegen/7 /verlanglijst/verwijderen/7 /nl/uitloggen /nieuwsbrief/afmelden`) {
		if v := s.Page(at(t, url)); v.Reason != page.IsAction {
			t.Errorf("%s gets %+v", url, v)
		}
	}
	if v := s.External(at(t, "https://other.test/cart/add?id=1")); v.Reason != page.IsAction {
		t.Errorf("another shop's cart gets %+v", v)
	}
}

func TestWhatMayBeGoodsIsAnActionWhenLoggedIn(t *testing.T) {
	for _, flags := range []string{"--cookie a=b", "--user ann:pw", "--header Authorization:x"} {
		if v := scopeOf(t, shop+" "+flags).Page(at(t, "/shop/bag/clear/")); v.Reason != page.IsAction {
			t.Errorf("with %s it gets %+v", flags, v)
		}
	}
}

func TestPagesAboutActionsAreRequested(t *testing.T) {
	s := scopeOf(t, shop)
	for url := range strings.FieldsSeq(`
		/blog/how-to-add-to-cart-buttons /blog/add-to-cart /docs/api/logout /help/cart/add /wiki/Logout /logout-problems-explained
		/compare/plans /compare /compare/7 /cart /checkout /wishlist /warenkorb /winkelwagen /cart/address /golf-cart/add-ons
		/search?q=logout /search?q=add+to+cart /?action=view /?do=search&update=1 /cart?step=2 /login?next=/logout
		/kfz/abmelden /auto/afmelden /vergleich/kredite /add /delete /api/java.base/java/util/List.html /img/logout.png /js/add-to-cart.js
		/index.php?route=product/product&product_id=7 /index.php?route=checkout/cart /index.php?id_product=7&controller=product`) {
		if v := s.Page(at(t, url)); v.Reason != "" {
			t.Errorf("%s gets %+v", url, v)
		}
	}
}

func TestTrapsByShape(t *testing.T) {
	deep := "/d/1/2/3/4/5/6/7/8/9/10/11/12/13/14/15/16/17/18/19/"
	for _, c := range []struct{ flags, url, detail, label string }{
		{"", deep, "", ""},
		{"", deep + "20/", "--trap-directories 20", "/d/*"},
		{"--trap-directories 0", deep + "20/", "", ""},
		{"", "/x/a/b/a/b/a/b/", "", ""},
		{"", "/x/a/b/a/b/a/b/a/", "--trap-repeats 3", "/x/a/*"},
		{"--trap-repeats 4", "/x/a/b/a/b/a/b/a/", "", ""},
		{"", "/p/1/0/0/0/0/boots", "", ""},
		{"", "/l?page=1&page=2&page=3&page=4", "--trap-repeats 3", "/l?*"},
		{"", "/in?next=/in%3Fnext%3D/in%253Fnext%253D/in%25253Fnext%25253D/", "--trap-repeats 3", "/in?*"},
		{"", "/cars/all/all/all/all/", "", ""},
		{"", "/shoes/-/-/-/-/red", "", ""},
		{"", "/s?color=a&color=b&color=c&color=d", "", ""},
		{"", "/s?year=2020&year=2021&year=2022&year=2023", "", ""},
		{"", "/s?color=a&color=a&color=b&color=a&color=a", "--trap-repeats 3", "/s?*"},
		{"", "/s?lang=de&lang=en&lang=fr&lang=nl", "--trap-repeats 3", "/s?*"},
		{"", "/in?a=/pizza%3Fdata%3D1%26area%3D2%26extra%3D3", "", ""},
		{"", "/s?q=" + strings.Repeat("a", 2048), "--trap-length 2048", "/s?*"},
		{"shop.test/listed", "/a/a/a/a/", "", ""},
	} {
		v, label := scopeOf(t, shop+" "+c.flags).Trap(at(t, c.url))
		if v.Detail != c.detail || strings.TrimPrefix(label, shop) != c.label {
			t.Errorf("%.60s with %q: got %q and %q, want %q and %q", c.url, c.flags, v.Detail, label, c.detail, c.label)
		}
	}
}
