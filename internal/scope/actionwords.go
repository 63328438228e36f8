package scope

import "strings"

// A role is what a path segment, or a parameter's name, says about an action.
type role uint8

const (
	noRole    role = iota
	deed           // an action by itself: logout, add-to-cart
	container      // what actions change: cart, wishlist
	verb           // an action on a container: add, remove
	erase          // a verb that needs no container when it is a command's value
	leave          // logs out in an account, but elsewhere deregisters a car or a child
	account        // where leave logs out
	filler         // may stand between a container and its verb
	editorial      // what follows is written about, not done
	command        // a parameter whose value says what to do
)

// namesGoods reports whether a container and its verb also read as goods and their kind: /shop/bag/clear/.
func namesGoods(noun, adjective string) bool {
	return (strings.EqualFold(noun, "bag") || strings.EqualFold(noun, "basket")) &&
		(strings.EqualFold(adjective, "clear") || strings.EqualFold(adjective, "empty"))
}

// roleOf knows the words of the common shop systems and forums in English, German and Dutch.
func roleOf(name string) role {
	var buf [maxWord]byte
	switch string(squeeze(&buf, name)) {
	case "logout", "logoff", "signout", "signoff", "mylogout", "customerlogout", "userlogout", "dologout",
		"ausloggen", "uitloggen",
		"addtocart", "add2cart", "addcart", "cartadd", "addtobasket", "add2basket", "addtobag", "addtoquote",
		"removefromcart", "removefrombasket", "removecartitem", "emptycart", "clearcart", "updatecart",
		"addtowishlist", "add2wishlist", "addwishlist", "wishlistadd", "removefromwishlist", "removewishlist",
		"addtofavorites", "addtofavourites",
		"addtocompare", "add2compare", "addcompare", "compareadd", "removefromcompare", "removecompare",
		"yithwoocompareaddproduct", "yithwoocompareremoveproduct",
		"tobasket", "tonoticelist", "towishlist", "tocomparelist",
		"indenwarenkorb", "inwarenkorb", "zumwarenkorbhinzufuegen", "aufdenmerkzettel", "aufdiemerkliste", "aufdiewunschliste",
		"inwinkelwagen", "inwinkelmand", "inwinkelmandje", "toevoegenaanwinkelwagen", "toevoegenaanwinkelmand",
		"toevoegenaanverlanglijst", "opverlanglijst":
		return deed
	case "cart", "carts", "shoppingcart", "basket", "bag", "checkout", "lineitem", "wishlist", "wishlists", "blockwishlist",
		"favorites", "favourites", "watchlist", "note", "compare", "comparison", "productcompare", "productscomparison",
		"warenkorb", "merkzettel", "merkliste", "wunschliste", "wunschzettel", "vergleich", "vergleichsliste",
		"winkelwagen", "winkelmand", "winkelmandje", "mandje", "verlanglijst", "verlanglijstje", "favorieten",
		"vergelijk", "vergelijken", "vergelijking", "idproduct":
		return container
	case "add", "addgroup", "additem", "addarticle", "ajaxadd", "ajaxaddarticle", "addproduct", "addproducttocart",
		"update", "updatepost", "change", "changequantity", "clear", "empty", "toggle", "fromcart", "allcart",
		"hinzufuegen", "hinzufugen", "hinzuf%c3%bcgen", "leeren", "toevoegen", "voegtoe", "legen", "leegmaken":
		return verb
	case "remove", "delete", "deleteall", "deletearticle", "deleteitem", "removeitem", "undoitem", "removeproduct", "buynow",
		"entfernen", "loeschen", "l%c3%b6schen", "verwijder", "verwijderen":
		return erase
	case "abmelden", "afmelden", "unsubscribe":
		return leave
	case "account", "myaccount", "customer", "user", "auth", "login", "newsletter",
		"konto", "meinkonto", "kundenkonto", "benutzer", "mijnaccount", "klant", "gebruiker", "nieuwsbrief":
		return account
	case "index", "item", "items", "product", "ajax", "action", "artikel":
		return filler
	case "blog", "blogs", "news", "article", "articles", "post", "posts", "doc", "docs", "documentation", "reference",
		"guide", "guides", "tutorial", "tutorials", "manual", "help", "faq", "kb", "wiki", "glossary", "features",
		"tag", "tags", "tagged", "topic", "topics", "category", "icon", "icons", "img", "images",
		"hilfe", "ratgeber", "magazin", "lexikon", "nieuws", "hulp", "kennisbank":
		return editorial
	case "act", "do", "op", "cmd", "task", "mode", "route", "controller", "dispatch", "fnc", "mainpage", "wcajax", "aktion", "actie":
		return command
	}
	return noRole
}
