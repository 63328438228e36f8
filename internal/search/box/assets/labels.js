// The box's words. In each, # stands for a number or for what the visitor typed.

/**
 * @typedef {"search" | "count" | "none" | "meant" | "more" | "group" | "all" | "clear" | "wait" | "failed" | "retry" | "complete"} Label
 * @typedef {Record<Label, string> & {lang: string}} Labels
 */

/** @type {Label[]} */
const labelNames = ["search", "count", "none", "meant", "more", "group", "all", "clear", "wait", "failed", "retry", "complete"];

/**
 * A count has the form for one, a semicolon and the form for others, or one form that fits any number.
 * @type {Record<string, string>}
 */
const languages = {
  en: "Search|# result;# results|No results for “#”|Did you mean #?|More results|Section|All sections|Clear|Too many searches. One moment…|Search is not available right now.|Try again|Suggestions",
  de: "Suchen|# Treffer|Keine Treffer für „#“|Meinten Sie #?|Weitere Treffer|Bereich|Alle Bereiche|Löschen|Zu viele Anfragen. Einen Moment…|Die Suche ist gerade nicht erreichbar.|Erneut versuchen|Vorschläge",
  nl: "Zoeken|# resultaat;# resultaten|Geen resultaten voor ‘#’|Bedoelde u #?|Meer resultaten|Rubriek|Alle rubrieken|Wissen|Te veel zoekopdrachten. Een ogenblik…|Zoeken is nu niet beschikbaar.|Opnieuw proberen|Suggesties",
  fr: "Rechercher|# résultat;# résultats|Aucun résultat pour « # »|Vouliez-vous dire # ?|Plus de résultats|Rubrique|Toutes les rubriques|Effacer|Trop de recherches. Un instant…|La recherche est indisponible.|Réessayer|Suggestions",
  es: "Buscar|# resultado;# resultados|No hay resultados para «#»|¿Quisiste decir #?|Más resultados|Sección|Todas las secciones|Borrar|Demasiadas búsquedas. Un momento…|La búsqueda no está disponible.|Reintentar|Sugerencias",
  it: "Cerca|# risultato;# risultati|Nessun risultato per «#»|Forse cercavi #?|Altri risultati|Sezione|Tutte le sezioni|Cancella|Troppe ricerche. Un attimo…|La ricerca non è disponibile.|Riprova|Suggerimenti",
  pt: "Pesquisar|# resultado;# resultados|Sem resultados para “#”|Quis dizer #?|Mais resultados|Categoria|Todas as categorias|Limpar|Muitas pesquisas. Um momento…|A pesquisa não está disponível.|Tentar novamente|Sugestões",
  pl: "Szukaj|Wyniki: #|Brak wyników dla „#”|Czy chodziło o #?|Więcej wyników|Dział|Wszystkie działy|Wyczyść|Zbyt wiele zapytań. Chwileczkę…|Wyszukiwarka jest niedostępna.|Spróbuj ponownie|Podpowiedzi",
  ar: "بحث|النتائج: #|لا توجد نتائج لـ «#»|هل تقصد #؟|المزيد من النتائج|القسم|كل الأقسام|مسح|طلبات كثيرة. لحظة من فضلك…|البحث غير متاح الآن.|أعد المحاولة|اقتراحات",
  ja: "検索|#件|「#」に一致する結果はありません|もしかして: #|さらに表示|カテゴリ|すべて|消去|検索が集中しています。お待ちください…|現在検索を利用できません。|再試行|候補",
  zh: "搜索|# 条结果|未找到“#”的结果|您是不是要找：#|更多结果|分类|全部分类|清除|搜索过于频繁，请稍候…|搜索暂时不可用。|重试|建议",
};

/**
 * @param {string} tag a language, as de-CH; one that the box lacks gives English
 * @param {DOMStringMap} data the script tag's attributes, where data-text-more replaces that label
 * @returns {Labels}
 */
function labelsFor(tag, data) {
  const primary = tag.toLowerCase().split(/[-_]/)[0];
  const lang = Object.hasOwn(languages, primary) ? primary : "en";
  const texts = languages[lang].split("|");
  const entries = labelNames.map((name, i) => [name, data["text" + name[0].toUpperCase() + name.slice(1)] ?? texts[i]]);
  return { ...Object.fromEntries(entries), lang };
}

/**
 * @param {Labels} labels
 * @param {number} n
 */
function countText(labels, n) {
  const [one, others = one] = labels.count.split(";");
  return (n === 1 ? one : others).replace("#", n.toLocaleString(labels.lang));
}
