package htmlscan

// Attr numbers an attribute name, whatever its case. There are at most 64: a tag notes which it has in one word.
type Attr uint8

// The attributes that Scanner.Attr finds at once. Scanner.Attrs gives the others too.
const (
	otherAttr Attr = iota
	AttrAction
	AttrAlt
	AttrAriaHidden
	AttrAriaLabel
	AttrAriaLabelledby
	AttrAs
	AttrCharset
	AttrClass
	AttrColor
	AttrContent
	AttrData
	AttrDataLazySrc
	AttrDataLazySrcset
	AttrDataOriginal
	AttrDataSrc
	AttrDataSrcset
	AttrEncoding
	AttrFace
	AttrHeight
	AttrHidden
	AttrHref
	AttrHreflang
	AttrHTTPEquiv
	AttrID
	AttrImagesrcset
	AttrItemprop
	AttrLang
	AttrMedia
	AttrMethod
	AttrName
	AttrNomodule
	AttrOpen
	AttrPoster
	AttrProperty
	AttrRel
	AttrRole
	AttrShadowrootmode
	AttrSize
	AttrSrc
	AttrSrcset
	AttrStyle
	AttrTitle
	AttrType
	AttrWidth
	AttrXlinkHref
	AttrXMLLang
	numAttrs
)

var attrNames = [numAttrs]string{
	AttrAction: "action", AttrAlt: "alt", AttrAriaLabel: "aria-label", AttrAs: "as", AttrCharset: "charset",
	AttrAriaHidden: "aria-hidden", AttrAriaLabelledby: "aria-labelledby",
	AttrClass: "class", AttrColor: "color", AttrContent: "content", AttrData: "data",
	AttrDataLazySrc: "data-lazy-src", AttrDataLazySrcset: "data-lazy-srcset", AttrDataOriginal: "data-original",
	AttrDataSrc: "data-src", AttrDataSrcset: "data-srcset", AttrEncoding: "encoding", AttrFace: "face",
	AttrHeight: "height", AttrHidden: "hidden", AttrHref: "href", AttrHreflang: "hreflang",
	AttrHTTPEquiv: "http-equiv", AttrID: "id", AttrImagesrcset: "imagesrcset", AttrItemprop: "itemprop",
	AttrLang: "lang", AttrMedia: "media", AttrMethod: "method", AttrName: "name", AttrNomodule: "nomodule",
	AttrOpen: "open", AttrPoster: "poster", AttrProperty: "property", AttrRel: "rel", AttrRole: "role",
	AttrShadowrootmode: "shadowrootmode", AttrSize: "size", AttrSrc: "src", AttrSrcset: "srcset",
	AttrStyle: "style", AttrTitle: "title", AttrType: "type", AttrWidth: "width", AttrXlinkHref: "xlink:href",
	AttrXMLLang: "xml:lang",
}

// String returns the name in lower case.
func (a Attr) String() string { return attrNames[a] }
