// Prints, as JSON, what Roslyn binds each name and call to. Arguments: a checkout, then folders of reference assemblies.
// Projects are read from their files and nothing is restored, so what passes through a package's types stays unbound.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var root = Path.GetFullPath(args[0]);
var platform = args.Skip(1).SelectMany(folder => Directory.GetFiles(folder, "*.dll"))
    .DistinctBy(Path.GetFileName).Select(dll => (MetadataReference)MetadataReference.CreateFromFile(dll)).ToList();
var projects = Directory.GetFiles(root, "*.csproj", SearchOption.AllDirectories).Order().ToList();
var options = new CSharpParseOptions(LanguageVersion.Preview, preprocessorSymbols: ["NET", "NETCOREAPP", "DEBUG"]);
var compilations = new Dictionary<string, CSharpCompilation>();

string Relative(string path) => Path.GetRelativePath(root, path).Replace('\\', '/');
IEnumerable<string> FoldersAbove(string path)
{
    for (var at = Path.GetDirectoryName(path); at.StartsWith(root); at = Path.GetDirectoryName(at)) yield return at;
}
IEnumerable<XElement> Elements(string project, string name) =>
    FoldersAbove(project).Reverse().Select(folder => Path.Combine(folder, "Directory.Build.props")).Where(File.Exists).Append(project)
        .SelectMany(file => XDocument.Load(file).Descendants()).Where(element => element.Name.LocalName == name);
IEnumerable<string> Included(string project, string name) =>
    Elements(project, name).Select(item => (string)item.Attribute("Include")).OfType<string>();
IEnumerable<string> Paths(string project, string name) =>
    Included(project, name).Select(path => Path.GetFullPath(path.Replace('\\', '/'), Path.GetDirectoryName(project))).Where(File.Exists);
IEnumerable<string> References(string project) =>
    Paths(project, "ProjectReference").Where(other => other != project).SelectMany(other => References(other).Append(other)).Distinct();

string Generated(string project)
{
    var usings = Included(project, "Using").ToList();
    if (Elements(project, "ImplicitUsings").LastOrDefault()?.Value is "enable" or "true")
    {
        usings.AddRange(new[] { "", ".Collections.Generic", ".IO", ".Linq", ".Net.Http", ".Threading", ".Threading.Tasks" }.Select(name => "System" + name));
        var sdk = (string)XDocument.Load(project).Root.Attribute("Sdk") ?? "";
        if (sdk.EndsWith(".Web") || sdk.EndsWith(".Worker"))
            usings.AddRange(new[] { "Configuration", "DependencyInjection", "Hosting", "Logging" }.Select(name => "Microsoft.Extensions." + name));
        if (sdk.EndsWith(".Web"))
            usings.AddRange(new[] { "Builder", "Hosting", "Http", "Routing" }.Select(name => "Microsoft.AspNetCore." + name).Append("System.Net.Http.Json"));
    }
    return string.Concat(usings.Select(name => $"global using {name};\n"))
        + string.Concat(Included(project, "InternalsVisibleTo").Select(name => $"[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"{name}\")]\n"));
}

CSharpCompilation Compile(string project)
{
    if (compilations.TryGetValue(project, out var known)) return known;
    var folder = Path.GetDirectoryName(project);
    var own = Directory.GetFiles(folder, "*.cs", SearchOption.AllDirectories)
        .Where(file => FoldersAbove(file).First(above => projects.Any(one => Path.GetDirectoryName(one) == above)) == folder);
    var trees = own.Union(Paths(project, "Compile")).Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file), options, Relative(file)));
    return compilations[project] = CSharpCompilation.Create(
        Elements(project, "AssemblyName").LastOrDefault()?.Value ?? Path.GetFileNameWithoutExtension(project),
        trees.Append(CSharpSyntaxTree.ParseText(Generated(project), options)),
        platform.Concat(References(project).Select(other => Compile(other).ToMetadataReference())),
        new CSharpCompilationOptions(OutputKind.ConsoleApplication, allowUnsafe: true));
}

IEnumerable<string> Homes(ISymbol symbol) => symbol.Locations.Where(place => place.IsInSource).Select(place => place.SourceTree.FilePath);
string NameOf(ISymbol symbol)
{
    var name = symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } ? symbol.ContainingType.Name : symbol.Name;
    var outer = symbol.ContainingType is { Name: "" } block ? block.ContainingType : symbol.ContainingType;
    return outer is null ? name : $"{NameOf(outer)}.{name}";
}
bool IsDeclaration(ISymbol symbol) =>
    symbol is INamedTypeSymbol { IsAnonymousType: false, IsTupleType: false }
        or IMethodSymbol { MethodKind: not (MethodKind.LocalFunction or MethodKind.AnonymousFunction) } or IPropertySymbol or IFieldSymbol or IEventSymbol
    && symbol.ContainingType is not ({ IsAnonymousType: true } or { IsTupleType: true });

var files = new SortedSet<string>();
var uses = new HashSet<(string, string)>();
var calls = new HashSet<object>();
var unbound = new Dictionary<string, SortedSet<string>>();
foreach (var compilation in projects.Select(Compile).ToList())
foreach (var tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != ""))
{
    var (model, from) = (compilation.GetSemanticModel(tree), tree.FilePath);
    if (!files.Add(from)) continue;
    var lacking = unbound[from] = [];
    int LineOf(SyntaxNode node) => node.GetLocation().GetLineSpan().StartLinePosition.Line + 1;
    void Unsure(SyntaxNode at, string written) => calls.Add(new { from, line = LineOf(at), unsure = true, written });
    void Call(SyntaxNode at, ISymbol callee, string written)
    {
        if (callee is null or IErrorTypeSymbol) Unsure(at, written);
        else if (IsDeclaration(callee) || callee.ContainingSymbol is IMethodSymbol { Name: "<Main>$" } && callee is IMethodSymbol)
            foreach (var to in Homes(callee).DefaultIfEmpty("")) calls.Add(new { from, line = LineOf(at), to, symbol = IsDeclaration(callee) ? NameOf(callee) : callee.Name });
    }
    void Use(ISymbol symbol)
    {
        if (symbol is not null && IsDeclaration(symbol)) foreach (var to in Homes(symbol)) uses.Add((from, to));
    }
    SyntaxNode LastName(SyntaxNode node) =>
        node switch { MemberAccessExpressionSyntax access => access.Name, MemberBindingExpressionSyntax binding => binding.Name, _ => node };

    // Code that a condition leaves out is not judged.
    foreach (var skipped in tree.GetRoot().DescendantTrivia().Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia)))
    {
        lacking.UnionWith(SyntaxFactory.ParseTokens(skipped.ToString()).Select(token => token.Text));
        var span = skipped.GetLocation().GetLineSpan();
        for (var line = span.StartLinePosition.Line + 1; line <= span.EndLinePosition.Line; line++) calls.Add(new { from, line, unsure = true, written = "" });
    }
    foreach (var node in tree.GetRoot().DescendantNodes())
    {
        if (node is SimpleNameSyntax { IsVar: false } name)
        {
            var symbol = model.GetSymbolInfo(name).Symbol;
            if (symbol is null or IErrorTypeSymbol) lacking.UnionWith([name.Identifier.Text, name.Identifier.Text + "Attribute"]);
            else Use(symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } ? symbol.ContainingType : symbol);
        }
        else if (node is InvocationExpressionSyntax { Expression: var callee } && LastName(callee) is SimpleNameSyntax last)
            Call(last, model.GetSymbolInfo(callee).Symbol, last.Identifier.Text);
        else if (node is BaseObjectCreationExpressionSyntax creation)
        {
            var type = model.GetTypeInfo(creation).Type;
            Use(type);
            Call((creation as ObjectCreationExpressionSyntax)?.Type ?? node, type, type?.Name ?? "");
        }
        else if (node is ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax)
        {
            var constructor = model.GetSymbolInfo(node).Symbol;
            var isWritten = constructor?.DeclaringSyntaxReferences.Any(one => one.GetSyntax() is ConstructorDeclarationSyntax);
            if (isWritten != false) Call(node, constructor, "");
        }
    }
}
Console.Write(JsonSerializer.Serialize(new { files, uses = uses.Select(pair => new[] { pair.Item1, pair.Item2 }), calls, unbound }));
